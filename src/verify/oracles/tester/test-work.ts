import type { TesterCheck } from "../../../platform/config/checks/tester.js";
import { messageOf } from "../../../platform/errors.js";
import { fails, type Proof } from "../../../records/proof.js";
import type { Finding } from "../../../records/verdict.js";
import type { OracleContext, OracleResult } from "../oracle.js";
import { ask, type Reply, TURN_TIMEOUT_MS, totalSpend } from "../review/consult.js";
import { dossier } from "../review/prompt.js";
import { count } from "../wording.js";
import { readProofs } from "./answer.js";
import { earlierProofs, withDisputes } from "./earlier.js";
import { testerPrompt } from "./prompt.js";
import { resultOf } from "./report.js";
import { PROOF_TIMEOUT_MS, runProofs } from "./run-proofs.js";
import { addTryScript, TRY } from "./try-script.js";

/** Of the time that is left, the share that a tester is told it has. Its proofs need the rest. */
const TESTERS_SHARE = 0.7;

type Settings = Pick<TesterCheck, "rubric" | "timeoutMs" | "proofTimeoutMs"> & {
  roles: readonly string[];
  /** It is a reviewer's turn: that is taken on every try, and may bring no list. */
  withVerdict: boolean;
};

function gap(message: string, outage?: Finding["outage"]): Finding {
  return { kind: "check-inconclusive", severity: "doubt", file: null, line: null, message, outage };
}

async function askForProofs(settings: Settings, context: OracleContext): Promise<Reply[]> {
  const { roles, timeoutMs, proofTimeoutMs = PROOF_TIMEOUT_MS } = settings;
  const material = await dossier(context, settings.withVerdict);
  const replies: Reply[] = [];
  for (const name of roles) {
    const limit = timeoutMs ?? context.config.agents[name]?.timeoutMs ?? TURN_TIMEOUT_MS;
    const minutes = Math.ceil(Math.min(limit, TESTERS_SHARE * (context.deadline - Date.now())) / 60_000);
    const prompt = testerPrompt({
      material,
      rubric: settings.rubric,
      minutes,
      withVerdict: settings.withVerdict,
    });
    replies.push(
      await context.withScratch("work", async (copy) => {
        await addTryScript(copy, context.change, proofTimeoutMs);
        return ask({ name, prompt, timeoutMs, commands: [TRY] }, context, copy);
      }),
    );
  }
  return replies;
}

/**
 * Runs the proofs of earlier tries, and asks for new ones unless one of those still fails. A tester is not
 * asked about work that its own proofs sent back, so a retry costs no tokens.
 */
export async function testWork(
  settings: Settings,
  context: OracleContext,
): Promise<{ result: OracleResult; replies: Reply[] }> {
  const { roles, withVerdict, proofTimeoutMs: timeoutMs = PROOF_TIMEOUT_MS } = settings;
  const gaps: Finding[] = [];
  const run = async (proofs: readonly Proof[], areNew: boolean): Promise<Proof[]> => {
    if (proofs.length === 0) return [];
    let cause = "the time budget was used up. Give it more with --budget";
    const tried = await runProofs(proofs, context, { timeoutMs, areNew }).catch((error): Proof[] => {
      context.signal.throwIfAborted();
      cause = messageOf(error);
      return [];
    });
    if (tried.length < proofs.length)
      gaps.push(gap(`${count(proofs.length - tried.length, "proof")} could not be run: ${cause}.`));
    return tried;
  };

  const earlier = await earlierProofs(roles, context);
  const again = await run(
    withDisputes(earlier.proofs, context.message).map(({ dropped: _dropped, ...proof }) => proof),
    false,
  );
  const isRetry = earlier.proofs.some((proof) => fails(proof) || proof.dropped);
  const asks = gaps.length === 0 && !again.some(fails) && (withVerdict || !isRetry);
  const replies = asks ? await askForProofs(settings, context) : [];
  const offered = new Map<string, Proof>();
  for (const reply of replies) {
    const { name, text, prompt, problem, outage } = reply;
    const proofs = text === undefined ? undefined : readProofs(text, prompt, name);
    for (const proof of proofs ?? [])
      if (!again.some(({ id }) => id === proof.id)) offered.set(proof.id, proof);
    const began = JSON.stringify(text?.slice(0, 160));
    if (!proofs && !withVerdict)
      gaps.push(gap(`${name} ${problem ?? `gave no list of proofs. Its reply began: ${began}`}`, outage));
  }
  const proofs = [...again, ...(await run([...offered.values()], true))];
  const spend = replies.length > 0 ? totalSpend(replies) : undefined;
  return { result: { ...resultOf(proofs, earlier.failed, gaps), spend }, replies };
}
