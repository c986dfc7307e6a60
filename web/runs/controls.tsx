import type { ReactNode } from "react";
import type { Run } from "../../src/server/schemas/runs.js";
import { call, pathOf } from "../lib/api.js";
import { count } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { FormDialog } from "../ui/dialog.js";
import { Icon } from "../ui/icon.js";
import { Opener } from "../ui/opener.js";
import { toast } from "../ui/toast.js";

const UNITS = { tokens: ["tokens", 1], ms: ["minutes", 60_000], attempts: ["attempts", 1] } as const;
type Limit = keyof typeof UNITS;

async function tell({ id }: Run, verb: string, body: object = {}): Promise<void> {
  await call(pathOf(["runs", id, verb]), { body });
  emit({ type: "run", id });
}

function RaiseDialog({ run, kind, close }: { run: Run; kind: Limit; close(): void }): ReactNode {
  const [unit, size] = UNITS[kind];
  const [spent, limit] = [run.spend[kind] / size, (run.limits[kind] ?? 0) / size];
  return (
    <FormDialog
      title="Resume with a higher limit"
      verb="Resume"
      onClose={close}
      onSubmit={(field) => tell(run, "resume", { limits: { [kind]: Number(field("limit")) * size } })}
    >
      <p>
        It stopped at a limit, with {count(Math.ceil(spent))} of {count(Math.ceil(limit))} {unit} used. It
        goes on from its last finished step.
      </p>
      <label>
        New limit, in {unit}
        <input
          name="limit"
          type="number"
          min={1}
          defaultValue={Math.ceil(2 * Math.max(spent, limit))}
          required
        />
      </label>
    </FormDialog>
  );
}

/** One button for both, so that it keeps the focus. */
function PauseOrResume({ run, verb }: { run: Run; verb: "pause" | "resume" }): ReactNode {
  const action = useAction();
  if (!useMay("judge")) return null;
  return (
    <button
      type="button"
      onClick={() => action.run(() => tell(run, verb).catch((error: Error) => toast(error.message)))}
    >
      <Icon name={verb === "pause" ? "pause" : "play"} />
      {verb === "pause" ? "Pause" : "Resume"}
    </button>
  );
}

export function Controls({ run }: { run: Run }): ReactNode {
  const { status, stoppedBy, branch } = run;
  if (status === "completed" && branch && !run.pullRequest?.url) {
    return (
      <Opener label="Open a pull request" needs="admin">
        {(close) => (
          <FormDialog
            title="Open a pull request"
            verb="Push and open"
            onClose={close}
            onSubmit={() => tell(run, "pull-request")}
          >
            <p>
              This pushes <code>{branch}</code> with the server's GitHub account. The pull request says what
              was shown, what was checked, and what nobody checked.
            </p>
          </FormDialog>
        )}
      </Opener>
    );
  }
  if (status === "completed" || status === "failed" || stoppedBy === "cancelled") return null;
  const limit = (Object.keys(UNITS) as Limit[]).find((kind) => kind === stoppedBy);
  // A server that stopped leaves such a run with nothing to drive it.
  const mayBeLeft = status === "queued" || (status === "waiting" && run.openQuestions === 0);
  return (
    <>
      {mayBeLeft && <PauseOrResume run={run} verb="resume" />}
      {limit ? (
        <Opener label="Resume" icon="play" needs="judge">
          {(close) => <RaiseDialog run={run} kind={limit} close={close} />}
        </Opener>
      ) : (
        <PauseOrResume run={run} verb={status === "stopped" ? "resume" : "pause"} />
      )}
      <Opener label="Stop" needs="judge">
        {(close) => (
          <FormDialog
            title="Stop this run for good?"
            verb="Stop the run"
            onClose={close}
            onSubmit={() => tell(run, "cancel")}
          >
            <p>
              Its agents end, its questions are withdrawn, and its accepted steps are left on a branch. It
              cannot be resumed: to go on later, pause it instead.
            </p>
          </FormDialog>
        )}
      </Opener>
    </>
  );
}
