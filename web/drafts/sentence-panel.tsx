import type { ReactNode } from "react";
import type { DraftClaim } from "../../src/server/schemas/factcheck.js";
import { call, pathOf } from "../lib/api.js";
import { emit } from "../lib/live.js";
import { go } from "../lib/route.js";
import { useAction } from "../lib/use-action.js";
import { inPageWords } from "../mindmap/advice.js";
import { Citations } from "../mindmap/claim.js";
import { usePlace } from "../mindmap/place.js";
import { useRewrite } from "../mindmap/use-rewrite.js";
import { Badge } from "../ui/badge.js";
import { Icon } from "../ui/icon.js";
import { Facts, Problem } from "../ui/parts.js";
import { VERDICTS } from "./verdicts.js";

const BADGES = { good: "good", warn: "doubt", bad: "bad" } as const;

/** One sentence's verdict and evidence, and the box to reword it in. It rests while the whole draft is being checked. */
export function SentencePanel({
  id,
  claim,
  resting,
}: {
  id: string;
  claim: DraftClaim;
  resting: boolean;
}): ReactNode {
  const { text: from, verdict, reason, cites, place, line, score } = claim;
  const [to, setTo, forget] = useRewrite(`reword/${id}/${place.paragraph}/${from}`, from);
  const { route } = usePlace();
  const { busy, error, run } = useAction();
  const reword = (): void =>
    run(async () => {
      await call(pathOf(["drafts", id, "reword"]), {
        body: { paragraph: place.paragraph, start: place.start, from, to },
      });
      forget();
      emit({ type: "job" });
    });
  return (
    <>
      <button
        type="button"
        className="quiet close"
        aria-label="Close the evidence"
        onClick={() => go(route("drafts", id), "replace")}
      >
        <Icon name="cross" />
      </button>
      <div className="stack" role="status">
        <h2 className="chips">
          <Badge state={BADGES[VERDICTS[verdict].tone]}>{VERDICTS[verdict].words}</Badge>
          <Facts
            items={[
              `line ${line}`,
              `score ${score}`,
              cites.length > 0 && `cites ${cites.map(({ name }) => name).join("; ")}`,
            ]}
          />
        </h2>
        <p>{inPageWords(reason)}</p>
      </div>
      <form
        className="stack reword"
        onSubmit={(event) => {
          event.preventDefault();
          reword();
        }}
      >
        <label>
          Reword the sentence
          <textarea
            required
            value={to}
            onChange={({ target }) => setTo(target.value)}
            onKeyDown={(event) =>
              event.key === "Enter" &&
              (event.ctrlKey || event.metaKey) &&
              event.currentTarget.form?.requestSubmit()
            }
          />
        </label>
        <div className="buttons">
          <button type="submit" className="primary" disabled={resting} aria-busy={busy}>
            {busy ? "Checking…" : "Check this wording"}
          </button>
        </div>
        <Problem error={error} />
      </form>
      <Citations citations={claim.citations} />
    </>
  );
}
