import { existsSync } from "node:fs";
import { CredenceError, describeError } from "../../platform/errors.js";
import { git, runGit } from "../../platform/git.js";
import { maskSecrets } from "../../platform/secrets.js";
import type { Queries } from "../../platform/store/database.js";
import { listItems } from "../../records/inbox.js";
import { type DecisionRecord, listEntries } from "../../records/journal.js";
import { replay } from "../accepted.js";
import { titleOf } from "../flow/prompt.js";
import type { Plan } from "../plan.js";
import { fetchCommits, push, remoteOf, repositoryFor } from "../steps/remote.js";
import { readFacts, writeFacts } from "../store/facts.js";
import { isOver, type RunRow, readRun } from "../store/run-row.js";
import { readPlan } from "../store/step-log.js";
import { evidenceBody } from "./evidence-body.js";
import { assertGh, gh } from "./gh.js";

const MAX_DECISIONS = 10_000;

async function remoteFor(plan: Plan, root: string): Promise<string> {
  const remote = plan.remote ?? (await remoteOf(root));
  if (remote) return remote;
  throw new CredenceError(
    "no-remote",
    "The repository has no remote named origin to push a pull request's branch to. Add one.",
  );
}

/** Throws if no pull request could be opened, before any work is paid for. */
export async function pullRequestWarnings(plan: Plan): Promise<string[]> {
  assertGh();
  await remoteFor(plan, plan.root);
  const unpushed = await git(plan.root, ["rev-list", "-n1", plan.flow.base, "--not", "--remotes"]);
  return unpushed
    ? ["The run starts from commits that you have not pushed. Its pull request will publish them too."]
    : [];
}

async function bodyOf(
  db: Queries,
  plan: Plan,
  row: RunRow,
  repository: string,
  branch: string,
): Promise<string> {
  const { head } = await replay(db, plan);
  await fetchCommits(repository, plan, [head]);
  const trees = await git(repository, [
    "log",
    "--no-show-signature",
    "--format=%T",
    `${plan.flow.base}..${head}`,
  ]);
  const query = { kind: "decision", run: row.id, oldestFirst: true, limit: MAX_DECISIONS };
  return evidenceBody({
    ...{ run: row.id, task: row.task, head, trees: trees.split("\n") },
    issue: (await readFacts(db, row.id)).issue,
    decisions: (await listEntries<DecisionRecord>(db, query)).map(({ body }) => body),
    items: await listItems(db, { run: row.id, source: "run", status: "all" }),
    moved: !plan.remote && (await git(repository, ["rev-parse", `refs/heads/${branch}`])) !== head,
  });
}

async function create(db: Queries, row: RunRow, signal?: AbortSignal): Promise<string> {
  const { branch } = row;
  if (!branch) throw new CredenceError("conflict", "No file was changed, so there is nothing to propose.");
  const plan = await readPlan(db, row.id);
  const root = existsSync(plan.root) ? plan.root : plan.project;
  const remote = await remoteFor(plan, root);
  const repository = await repositoryFor(plan, undefined);
  const body = await bodyOf(db, plan, row, repository, branch);
  // Work that travels through the remote has its branch there already.
  if (!plan.remote) await push(repository, remote, [`refs/heads/${branch}:refs/heads/${branch}`], signal);
  const isThere = async (name: string): Promise<boolean> =>
    (await runGit(root, ["ls-remote", "--exit-code", "--", remote, `refs/heads/${name}`], { signal }))
      .exitCode === 0;
  const base = plan.baseBranch && (await isThere(plan.baseBranch)) ? [`--base=${plan.baseBranch}`] : [];
  const title = titleOf(row.task ?? row.chart, 200);
  const args = ["pr", "create", `--head=${branch}`, ...base, `--title=${title}`, "--body-file=-"];
  const printed = await gh(root, args, { input: body, signal }).catch(async (error: unknown) => {
    // An earlier try, or another process, may have opened it.
    const open = ["pr", "list", `--head=${branch}`, "--json=url", "--jq=.[].url"];
    return (await gh(root, open, { signal }).catch(() => "")) || Promise.reject(error);
  });
  const url = printed.split("\n").findLast((line) => /^https?:\/\/\S+$/.test(line));
  if (url) return url;
  throw new CredenceError("gh-failed", `gh named no pull request. Look for one from ${branch} on GitHub.`);
}

/** Pushes a completed run's branch and proposes it, with the evidence. A failure is kept, and can be tried again. */
export async function openPullRequest(db: Queries, id: string, signal?: AbortSignal): Promise<void> {
  const pullRequest = await create(db, await readRun(db, id), signal).then(
    (url) => ({ url, error: null }),
    (error: unknown) => ({ url: null, error: maskSecrets(describeError(error).message) }),
  );
  if (pullRequest.url || !(await readFacts(db, id)).pullRequest?.url)
    await writeFacts(db, id, { pullRequest });
  await db.run("UPDATE runs SET updated_at = ? WHERE id = ?", [Date.now(), id]);
}

/** Has `resumeRun` open one when the run completes, or at once if it has. */
export async function askForPullRequest(db: Queries, id: string): Promise<void> {
  const row = await readRun(db, id);
  if (isOver(row) && row.status !== "completed")
    throw new CredenceError("conflict", `${id} did not complete, so it gets no pull request.`);
  assertGh();
  if (!(await readFacts(db, id)).pullRequest)
    await writeFacts(db, id, { pullRequest: { url: null, error: null } });
}
