import { isTestPath } from "../../../languages/paths.js";
import { NO_SPEND } from "../../../platform/budget.js";
import type { ChecklistCheck } from "../../../platform/config/checks/checklist.js";
import type { Finding, Severity } from "../../../records/verdict.js";
import { readEdits } from "../diff/edit.js";
import type { Oracle, OracleContext, OracleResult } from "../oracle.js";
import { listed } from "../wording.js";
import { checkMechanically, criterionName, isMechanical, type Outcome } from "./criteria.js";
import { surroundingsOf } from "./surroundings.js";
import { createTracer, type Trace } from "./trace.js";

interface Item {
  name: string;
  /** `traced`: a requirement of the task that left marks, or `untraced`: too vague to tell. Neither is proof. */
  status: Outcome["status"] | "traced" | "untraced";
  outcome: Omit<Outcome, "status">;
  /** What a judge must still answer. */
  question?: string;
}

const REPORTS: Partial<Record<Item["status"], readonly [kind: Finding["kind"], Severity, lead: string]>> = {
  unmet: ["criterion-unmet", "fault", "Not met"],
  unknown: ["criterion-unchecked", "doubt", "Not shown to be met"],
  untraced: ["criterion-unchecked", "info", "Not checked"],
};

async function configuredItems(check: ChecklistCheck, context: OracleContext): Promise<Item[]> {
  const items: Item[] = [];
  for (const criterion of check.criteria ?? []) {
    const name = criterionName(criterion);
    const outcome = await checkMechanically(criterion, context, check.timeoutMs);
    const question = criterion.ask ?? (isMechanical(criterion) ? undefined : criterion.text);
    const why = "it needs a judge: name one under `judge`, or give the criterion a `run`";
    items.push(
      question && outcome.status === "met"
        ? { name, status: "unknown", outcome: { why }, question }
        : { name, status: outcome.status, outcome },
    );
  }
  return items;
}

async function taskItems({ request, change, config, signal }: OracleContext): Promise<Item[]> {
  const { requirements } = request;
  if (requirements.length === 0) return [];
  const near = await surroundingsOf(await readEdits(change.files, undefined, signal));
  const trace = createTracer(change.files, await change.list("base"), near);
  const traces = requirements.map((name) => ({
    name,
    ...trace(
      name,
      requirements.filter((other) => other !== name),
    ),
  }));
  const count = (...statuses: Trace["status"][]): number =>
    traces.filter(({ status }) => statuses.includes(status)).length;
  // Code can meet a requirement in other words. That is unlikely for half of them where others left their
  // marks, if they are several, or if the work brings tests, which would speak of them.
  const silences = count("silent", "missing");
  const isTelling = silences > 1 || change.files.some(({ path }) => isTestPath(path));
  const isPartial = isTelling && count("found") > 0 && silences * 2 >= traces.length;
  const isStrict = isPartial || config.verify?.some(({ type }) => type === "checklist");
  const silent = isStrict ? "unknown" : "untraced";
  return traces.map(({ name, status, why }) => ({
    name,
    status: ({ found: "traced", missing: "unknown", silent, unknown: "untraced" } as const)[status],
    outcome: { why },
    question: name,
  }));
}

/** Lets the judge settle the open questions, in place. A judge that gives no verdict leaves a doubt. */
async function judge(
  items: readonly Item[],
  name: string,
  timeoutMs: number | undefined,
  context: OracleContext,
): Promise<OracleResult["spend"]> {
  const open = items.filter((item) => item.question);
  if (open.length === 0) return NO_SPEND;
  const [{ consult, totalSpend }, { dossier, questionPrompt }] = await Promise.all([
    import("../review/consult.js"),
    import("../review/prompt.js"),
  ]);
  const material = await dossier(context);
  const opinions = await consult(
    open.map((item) => ({ name, timeoutMs, prompt: questionPrompt(material, item.question ?? "") })),
    context,
  );
  opinions.forEach((opinion, index) => {
    const item = open[index] as Item;
    item.status = opinion.review ? (opinion.review.verdict === "approve" ? "met" : "unmet") : "unknown";
    item.outcome = {
      why: opinion.review
        ? `${name}: ${opinion.review.reason || "no reason given"}`
        : `${name} ${opinion.problem}`,
    };
  });
  return totalSpend(opinions);
}

function findingOf({ name, status, outcome }: Item): Finding[] {
  const [kind, severity, lead] = REPORTS[status] ?? [];
  if (!kind || !severity) return [];
  return [
    {
      kind,
      severity,
      file: outcome.file ?? null,
      line: outcome.line ?? null,
      message: `${lead}: "${name}" (${outcome.why}).`,
    },
  ];
}

/** "Done means X". A configured criterion is checked or judged; a requirement of the task is judged, or else traced. */
export const checklistOracle: Oracle<ChecklistCheck> = {
  tier: "checklist",
  async run(check, context) {
    const items = [
      ...(await configuredItems(check, context)),
      ...(check.fromTask === false ? [] : await taskItems(context)),
    ];
    if (items.length === 0)
      return {
        status: "skipped",
        detail: "there are no criteria, and the task lists no requirements",
        findings: [],
        settles: false,
      };
    const count = (status: Item["status"]): number => items.filter((item) => item.status === status).length;
    const judgeName = check.judge ?? (Object.hasOwn(context.config.agents, "judge") ? "judge" : undefined);
    const spend =
      judgeName && count("unmet") === 0 ? await judge(items, judgeName, check.timeoutMs, context) : NO_SPEND;

    // Marks of the task's requirements in the change prove nothing, so by themselves they are no pass.
    const quiet = count("met") > 0 ? "passed" : "skipped";
    const status = count("unmet") > 0 ? "failed" : count("unknown") > 0 ? "inconclusive" : quiet;
    const open = items
      .filter((item) => item.status === (status === "failed" ? "unmet" : "unknown"))
      .map((item) => item.name);
    const tally = [
      `${count("met")} of ${items.length} met`,
      count("traced") > 0 && `${count("traced")} traced in the change`,
    ]
      .filter(Boolean)
      .join(", ");
    const untraced = items.filter((item) => item.status === "untraced").map((item) => item.name);
    return {
      status,
      ...(untraced.length > 0 && { note: `Nothing shows this part of the task: ${listed(untraced, 5)}.` }),
      detail:
        open.length > 0
          ? `${tally}; ${status === "failed" ? "not met" : "not shown"}: ${open.join("; ")}`
          : tally,
      findings: items.flatMap(findingOf),
      settles: status === "passed",
      spend,
    };
  },
};
