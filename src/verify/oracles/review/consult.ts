import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentReply } from "../../../agents/agent.js";
import { createAgent, resolveAgent } from "../../../agents/drivers.js";
import { addSpend, estimateTokens, NO_SPEND, type Spend } from "../../../platform/budget.js";
import { CONFIG_FILE } from "../../../platform/config/config.js";
import { suggest } from "../../../platform/config/issues.js";
import { type AgentSpec, BUILT_IN_DRIVERS } from "../../../platform/config/settings/agents.js";
import { shellQuote } from "../../../platform/process.js";
import type { Finding } from "../../../records/verdict.js";
import type { Change } from "../../change/change.js";
import type { OracleContext, Scratch } from "../oracle.js";
import { type Review, readReview } from "./answer.js";

export const TURN_TIMEOUT_MS = 10 * 60_000;
const BACK_OFF_MS = [1000, 4000];

/** `problem` says why there is no review. It is never an approval. */
export type Opinion = { name: string; spend: Spend } & (
  | { review: Review }
  | { review?: undefined; problem: string; outage?: Finding["outage"] }
);

export interface Question {
  /** An entry of `agents`, or a built-in driver. */
  name: string;
  prompt: string;
  timeoutMs?: number;
  /** With these the agent may write in its copy, and run them. Without, it only reads. */
  commands?: readonly string[];
}

/** What an agent said, or else the `problem`. */
export interface Reply {
  name: string;
  prompt: string;
  spend: Spend;
  text?: string;
  problem?: string;
  outage?: Finding["outage"];
}

/**
 * Makes a reviewer's command run the user's script, not the worker's: a script that the work edited is put
 * back as it was, and one that the copy lacks, being ignored or outside the repository, is run where it is.
 */
async function pinScripts(command: string, change: Change, copy: Scratch): Promise<string> {
  const isConfigured = (await change.read("base", CONFIG_FILE)) !== null;
  const words = command.split(/(\s+)/);
  for (const [index, word] of words.entries()) {
    const original = resolve(change.root, word);
    const edited = change.files.find((file) => resolve(change.root, file.oldPath) === original);
    const isScript = index <= 2 || /\.(?:sh|bash|[cm]?[jt]s|py|rb|pl)$/.test(word);
    if (edited && isScript && (edited.before !== null || isConfigured))
      await copy.write(edited.oldPath, edited.before);
    else if (!existsSync(resolve(copy.root, word)) && existsSync(original) && statSync(original).isFile())
      words[index] = shellQuote(original);
  }
  return words.join("");
}

/** One turn in `copy`, which is tried again when the provider fails. */
export async function ask(question: Question, context: OracleContext, copy: Scratch): Promise<Reply> {
  const { name, prompt, commands } = question;
  const { agents } = context.config;
  const found = resolveAgent(name, agents);
  if (!found) {
    const hint = suggest(name, [...Object.keys(agents), ...BUILT_IN_DRIVERS]);
    return {
      name,
      prompt,
      spend: NO_SPEND,
      problem: `is not defined under \`agents\` in ${CONFIG_FILE}.${hint}`,
    };
  }
  const spec: AgentSpec = found.command
    ? { ...found, command: await pinScripts(found.command, context.change, copy) }
    : found;
  const agent = createAgent({ ...spec, permissions: "least" });
  context.progress(`${name} is ${commands ? "testing" : "reviewing"}`);
  let spend = NO_SPEND;
  let reply: AgentReply;
  for (let tries = 0; ; tries++) {
    const timeoutMs = Math.max(
      1,
      Math.min(question.timeoutMs ?? spec.timeoutMs ?? TURN_TIMEOUT_MS, context.deadline - Date.now()),
    );
    reply = await agent.run({
      prompt,
      cwd: copy.root,
      access: commands ? "edit" : "read",
      commands,
      timeoutMs,
      signal: context.signal,
    });
    const { usage } = reply;
    spend = addSpend(
      spend,
      usage
        ? { tokens: usage.inputTokens + usage.outputTokens }
        : { tokens: estimateTokens(prompt + reply.text), estimated: 1 },
    );
    const pause = BACK_OFF_MS[tries];
    if (reply.status !== "provider-error" || pause === undefined || Date.now() + pause >= context.deadline)
      break;
    await sleep(pause, undefined, { signal: context.signal });
  }
  if (reply.status === "done") return { name, prompt, spend, text: reply.text };
  const outage =
    reply.status === "quota" ? "quota" : reply.status === "provider-error" ? "provider" : undefined;
  const advice = Date.now() >= context.deadline ? "Give it more with --budget." : "";
  const problem = [`gave no ${commands ? "answer" : "review"} (${reply.status}).`, reply.error, advice];
  return { name, prompt, spend, outage, problem: problem.filter(Boolean).join(" ") };
}

export function opinionIn(
  { text, prompt, problem = "", ...reply }: Reply,
  { message }: OracleContext,
): Opinion {
  if (text === undefined) return { ...reply, problem };
  const review = readReview(text, prompt, message);
  const began = JSON.stringify(text.slice(0, 160));
  return review ? { ...reply, review } : { ...reply, problem: `gave no verdict. Its reply began: ${began}` };
}

/** Puts each question to its agent in a throwaway copy of the work, so that nobody can change the original or mislead the next. */
export async function consult(questions: readonly Question[], context: OracleContext): Promise<Opinion[]> {
  const opinions: Opinion[] = [];
  for (const question of questions)
    opinions.push(
      opinionIn(await context.withScratch("work", (copy) => ask(question, context, copy)), context),
    );
  return opinions;
}

export function totalSpend(opinions: readonly { spend: Spend }[]): Spend {
  return opinions.reduce((total, opinion) => addSpend(total, opinion.spend), NO_SPEND);
}
