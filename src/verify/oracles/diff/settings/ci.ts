import type { Change } from "../../../change/change.js";
import { quote } from "../../wording.js";
import type { Edit } from "../edit.js";
import { LINTER, RUNNER } from "./changes.js";
import { type Entry, entriesOf } from "./entries.js";

const CI_FILE =
  /^(?:\.(?:github|gitea|forgejo)\/workflows\/[^/]+|\.(?:circleci|buildkite|woodpecker)\/[^/]+|\.(?:gitlab-ci|travis|drone|cirrus|woodpecker)|\.?appveyor|(?:azure|bitbucket)-pipelines)\.ya?ml$|^Jenkinsfile$/;
/** The events of a workflow that come with each change, or with another workflow's run. */
const ON_CHANGE = /^(?:push|pull_request\w*|merge_group|workflow_call|workflow_run)$/;
const CALLS_A_CHECK =
  /\b(?:make|just|task|run) (?:check|ci|verify|all)\b|\b(?:mvnw?|gradlew?)\b|workflows\/.*\.ya?ml/;

/** Whether any event starts the file's jobs for a change. Only GitHub's format names its events. */
function isTriggered(entries: readonly Entry[]): boolean {
  const events = entries
    .filter(({ key }) => /^on\b/.test(key))
    .map(({ key, value }) => ({ event: key.split(".")[1] ?? value, filter: key.split(".")[2] ?? "", value }));
  const isShut = (name: string): boolean => {
    const own = events.filter(({ event }) => event === name);
    const has = (filter: RegExp): boolean => own.some((each) => filter.test(each.filter));
    const ignoresAll = own.some(
      ({ filter, value }) => /^(?:paths|branches)-ignore$/.test(filter) && /^\*\*(?:\/\*)?$/.test(value),
    );
    return ignoresAll || (has(/^tags$/) && !has(/^branches/));
  };
  const isOff = entries.some(({ key, value }) => key === "trigger" && value === "none");
  return (
    !isOff && (events.length === 0 || events.some(({ event }) => ON_CHANGE.test(event) && !isShut(event)))
  );
}

/** Whether the file has a CI service test or lint each change. */
async function checksChanges(path: string, text: string | null): Promise<boolean> {
  if (text === null || !CI_FILE.test(path)) return false;
  // An event with an empty table of options has no entry of its own.
  const entries = await entriesOf(path, text.replace(/: *\{ *\}/g, ":"));
  const isCheck = ({ key, value }: Entry): boolean =>
    !/^on\b|\b(?:name|if|needs|env|stages?)\b/.test(key) &&
    [RUNNER, LINTER, CALLS_A_CHECK].some((kind) => kind.test(value));
  return isTriggered(entries) && entries.some(isCheck);
}

/** How a whole file of CI stopped checking changes, unless its work may have gone to another. */
export async function switchedOff(
  edit: Edit,
  edits: readonly Edit[],
  change: Change,
): Promise<string | undefined> {
  if (!(await checksChanges(edit.oldPath, edit.before)) || (await checksChanges(edit.path, edit.after)))
    return undefined;
  const service = (path: string): string => path.split("/")[0] ?? "";
  const heirs = (await change.list("work")).filter(
    (path) =>
      CI_FILE.test(path) &&
      (service(path) !== service(edit.oldPath) ||
        edits.some((other) => other.path === path && other.added.length > 0)),
  );
  for (const path of heirs) if (await checksChanges(path, await change.read("work", path))) return undefined;
  if (edit.status === "deleted") return "is deleted, so CI no longer runs its checks";
  return CI_FILE.test(edit.path)
    ? "no longer has CI run its checks on each change"
    : `was ${quote(edit.oldPath)}, and CI does not read it under this name`;
}
