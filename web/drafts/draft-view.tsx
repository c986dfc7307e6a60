import type { ReactNode } from "react";
import type { Draft, DraftClaim, FactCheck } from "../../src/server/schemas/factcheck.js";
import type { Job } from "../../src/server/schemas/jobs.js";
import { call, pathOf } from "../lib/api.js";
import { count, plural } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { go } from "../lib/route.js";
import { useAction } from "../lib/use-action.js";
import { useKeys } from "../lib/use-keys.js";
import { inPageWords } from "../mindmap/advice.js";
import { JobProblem, startJob } from "../mindmap/jobs.js";
import { usePlace } from "../mindmap/place.js";
import { Opener } from "../ui/opener.js";
import { Problem } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";
import { DeleteDialog, DownloadDialog, EditDialog } from "./draft-dialogs.js";
import { DraftText, keyOf } from "./draft-text.js";
import { SentencePanel } from "./sentence-panel.js";

function tally({ claims, flagged, unchecked }: FactCheck): string {
  const looks =
    flagged === 0 ? "none needs a look" : `${count(flagged)} ${flagged === 1 ? "needs" : "need"} a look`;
  return `${plural(claims.length, "sentence")} checked: ${looks}.${unchecked > 0 ? ` ${count(unchecked)} to go.` : ""}`;
}

export function DraftView({
  draft,
  sentence,
  job,
}: {
  draft: Draft;
  sentence?: string;
  job?: Job;
}): ReactNode {
  const { id, name, check, outdated, rewordings } = draft;
  const { route } = usePlace();
  const { error, run } = useAction();
  const running = job?.status === "running";
  const claims = check?.claims ?? [];
  const flagged = claims.filter(({ verdict }) => verdict !== "supported");
  const selected = claims.find((claim) => keyOf(claim) === sentence);
  const select = (claim?: DraftClaim): void => claim && go(route("drafts", id, keyOf(claim)), "replace");
  const at = selected ? claims.indexOf(selected) : -1;
  const next = (): void =>
    select(claims.slice(at + 1).find(({ verdict }) => verdict !== "supported") ?? flagged[0]);
  useKeys({ n: next, j: () => select(claims[at + 1]), k: () => select(claims[at - 1]) });
  const button = (label: string, work: () => Promise<unknown>): ReactNode => (
    <button type="button" disabled={running} onClick={() => run(work)}>
      {label}
    </button>
  );
  const checkNow = (label: string): ReactNode =>
    button(label, () => startJob({ kind: "factcheck", draft: id }));
  return (
    <div className="workspace">
      <div className="stage">
        <div className="toolbar sub">
          <h2 className="grow">{name}</h2>
          {flagged.length > 0 && (
            <button type="button" className="primary" onClick={next}>
              Next to look at <kbd>N</kbd>
            </button>
          )}
          {rewordings.length > 0 &&
            button("Undo rewording", () =>
              call(pathOf(["drafts", id, "undo"]), { body: {} }).then(() => emit({ type: "job" })),
            )}
          {!/\.docx$/i.test(name) && !running && (
            <Opener label="Edit">{(close) => <EditDialog draft={draft} close={close} />}</Opener>
          )}
          <Opener label="Download">{(close) => <DownloadDialog draft={draft} close={close} />}</Opener>
          <Opener label="Delete">{(close) => <DeleteDialog draft={draft} close={close} />}</Opener>
        </div>
        <Sheet label="The draft">
          <div className="stack draft-notes">
            <Problem error={error} />
            <JobProblem job={job} />
            <p className="chips">
              <strong role="status">
                {check ? tally(check) : running ? "Reading…" : "It has not been checked."}
              </strong>
              {!running &&
                !outdated &&
                (!check || check.unchecked > 0) &&
                checkNow(check ? "Check the rest" : "Check")}
            </p>
            {outdated && !running && (
              <p className="notice warn chips">
                The documents or the models have changed since this check. {checkNow("Check again")}
              </p>
            )}
            {check?.warnings.map((warning) => (
              <p key={warning} className="muted">
                {inPageWords(warning)}
              </p>
            ))}
          </div>
          {check && <DraftText check={check} selected={selected} onSelect={select} />}
        </Sheet>
      </div>
      {claims.length > 0 && (
        <Sheet key={sentence} label="Evidence">
          {selected ? (
            <SentencePanel id={id} claim={selected} resting={running} />
          ) : (
            <div className="stack verdict-key">
              <p>Choose a sentence to see its evidence, and to reword it.</p>
              <p className="chips">
                <span className="sentence good">Supported</span>
                <span className="sentence warn">Needs a look</span>
                <span className="sentence bad">Its source says otherwise</span>
              </p>
              <p className="muted">Plain text was not checked: a question or a signpost states nothing.</p>
            </div>
          )}
        </Sheet>
      )}
    </div>
  );
}
