import type { ReactNode } from "react";
import type { Job } from "../../src/server/schemas/jobs.js";
import { explain } from "../lib/plain-words.js";
import { useAction } from "../lib/use-action.js";
import { useDraft } from "../lib/use-draft.js";
import { Problem } from "../ui/parts.js";
import { startJob } from "./jobs.js";
import { usePlace } from "./place.js";

/** The box for the next instruction. `job` is the last one, whose words come back if nothing came of it. */
export function Ask({ job, onStart }: { job: Job | undefined; onStart(): void }): ReactNode {
  const { map, kb } = usePlace();
  const [instruction, setInstruction] = useDraft(`research/${map}`);
  const { busy, error, run } = useAction();
  const vague = job?.report?.stoppedBy === "needs-clarification" && job.report.followUps.join(" ");
  const setback = job?.error ? explain(job.error) : vague && `That is too vague to research. ${vague}`;
  return (
    <form
      className="action-bar"
      onSubmit={(event) => {
        event.preventDefault();
        run(async () => {
          await startJob({ kind: "research", instruction, map, kb });
          setInstruction("");
          onStart();
        });
      }}
    >
      {job && setback && (
        <p className="notice warn" role="alert">
          {setback}{" "}
          <button type="button" className="link" onClick={() => setInstruction(job.title)}>
            Change the instruction
          </button>
        </p>
      )}
      <Problem error={error} />
      <input
        className="grow"
        aria-label="Instruction"
        placeholder="Ask your documents a question"
        required
        maxLength={10_000}
        value={instruction}
        onChange={(event) => setInstruction(event.target.value)}
      />
      <button type="submit" className="primary" disabled={busy}>
        Research
      </button>
    </form>
  );
}
