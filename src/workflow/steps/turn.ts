import { hostname } from "node:os";
import { estimateTokens, type Spend } from "../../platform/budget.js";
import { commandsOf } from "../flow/prompt.js";
import { agentFor } from "../preflight.js";
import { charge, reserve } from "../store/spend.js";
import { type StepFunction, Stopped } from "./context.js";
import { collect, openWorkspace } from "./workspace.js";

/** A reply travels in later prompts and in Temporal's history. */
const MAX_REPLY_CHARS = 100_000;

function clipped(text: string): string {
  if (text.length <= MAX_REPLY_CHARS) return text;
  return `${text.slice(0, MAX_REPLY_CHARS / 2)}\n[the middle is left out]\n${text.slice(-MAX_REPLY_CHARS / 2)}`;
}

/** One turn of an agent in the lane's worktree. Whatever it leaves there becomes a commit. */
export const turn: StepFunction<"turn"> = async (context, input) => {
  const { db, plan, signal } = context;
  const { run, roles } = plan.flow;
  const role = roles[input.role];
  if (!role) throw new TypeError(`The plan has no role "${input.role}".`);
  const workspace = await openWorkspace(context, input);
  const account = { run, role: role.name, within: input.within };
  const promptTokens = estimateTokens(input.prompt);
  const allowance = await reserve(db, account, { attempts: 1, tokens: promptTokens, estimated: 1 });
  if ("stop" in allowance) throw new Stopped(allowance.stop);

  const { name, agent } = agentFor(role, input.instance, plan.agents, workspace.root);
  await context.announce({ kind: "working", role: role.name, text: `working (${name})` });
  const home = `${name}@${hostname()}:${workspace.root}`;
  const started = performance.now();
  const reply = await agent.run({
    prompt: input.prompt,
    cwd: workspace.root,
    access: "edit",
    commands: commandsOf(input.checks),
    session: input.session?.home === home ? input.session.id : undefined,
    env: {
      ...workspace.env,
      CREDENCE_RUN: run,
      CREDENCE_ROLE: role.name,
      CREDENCE_INSTANCE: String(input.instance + 1),
    },
    timeoutMs: allowance.msLeft,
    signal,
    onActivity: (line) => context.activity(`${role.name}: ${line}`),
  });

  const ms = Math.ceil(performance.now() - started);
  const { usage } = reply;
  const isProviders = reply.status === "provider-error" || reply.status === "quota";
  const outOfTime = reply.status === "timed-out" && ms >= allowance.msLeft;
  const correction: Spend = {
    ms,
    tokens: usage ? usage.inputTokens + usage.outputTokens - promptTokens : estimateTokens(reply.text),
    estimated: usage ? -1 : 0,
    attempts: isProviders || reply.status === "not-started" ? -1 : 0,
  };
  if (signal.aborted || reply.status === "not-started") {
    await charge(db, account, correction);
    signal.throwIfAborted();
    throw new Stopped({ by: "error", reason: `The agent "${name}" could not start: ${reply.error}` });
  }
  context.atCommit((tx) => charge(tx, account, correction));
  if (isProviders)
    context.record({
      kind: "note",
      role: role.name,
      text: `the provider failed, which costs no attempt: ${reply.error}`,
    });
  const message = `${input.title}\n\nWritten by the role ${role.name} (${name}) in step ${context.step} of ${run}.\n`;
  // A conversation that crashed may be the cause of the crash.
  const session = reply.session && reply.status !== "crashed" ? { id: reply.session, home } : null;
  return {
    status: outOfTime ? "out-of-time" : reply.status,
    agent: name,
    text: clipped(reply.text),
    error: reply.error ?? null,
    session,
    commit: await collect(context, workspace, [input.base], message),
  };
};
