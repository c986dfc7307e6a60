import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk/unstable";
import { BoundedOutput } from "../platform/bounded-output.js";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import { messageOf } from "../platform/errors.js";
import { classifyProviderFailure } from "../platform/models/provider-failure.js";
import { signalGroup, startProcess } from "../platform/process.js";
import { permits } from "./acp-permission.js";
import type { AgentReply, AgentRequest } from "./agent.js";
import { countAt, field } from "./fields.js";
import { replyOf, type Turn, turnEnvironment, turnTimeout } from "./turn.js";

const AUTH_REQUIRED = -32000;

function createClient(spec: AgentSpec, request: AgentRequest, turn: Turn): acp.ClientApp {
  return acp
    .client({ name: "credence" })
    .onRequest(acp.methods.client.session.requestPermission, ({ params }) => {
      const wanted = permits(params.toolCall, spec, request) ? "allow_once" : "reject_once";
      const option = params.options.find(({ kind }) => kind === wanted);
      return {
        outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" },
      };
    })
    .onNotification(acp.methods.client.session.update, ({ params: { update } }) => {
      if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text")
        turn.text += update.content.text;
      // The final message is what follows the last tool call, or the last prompt of a replayed session.
      if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "user_message_chunk")
        turn.text = "";
      if (update.sessionUpdate === "tool_call") request.onActivity?.(update.title);
    });
}

async function converse(agent: acp.ClientContext, request: AgentRequest, turn: Turn): Promise<void> {
  const { session } = acp.methods.agent;
  const hello = await agent.request(acp.methods.agent.initialize, {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  const place = { cwd: request.cwd, mcpServers: [] };
  if (request.session) await agent.request(session.load, { ...place, sessionId: request.session });
  const sessionId =
    request.session ?? (await agent.request<acp.NewSessionResponse>(session.new, place)).sessionId;
  if (hello.agentCapabilities?.loadSession) turn.session = sessionId;
  turn.text = "";
  try {
    const response = await agent.request<acp.PromptResponse>(session.prompt, {
      sessionId,
      prompt: [{ type: "text", text: request.prompt }],
    });
    if (field(response, "usage")) {
      // Agents differ on whether their input count includes cached tokens. The total always does.
      const outputTokens = countAt(response, "usage", "outputTokens");
      const inputTokens = Math.max(
        countAt(response, "usage", "inputTokens"),
        countAt(response, "usage", "totalTokens") - outputTokens,
      );
      turn.usage = { inputTokens, outputTokens };
    }
    turn.ending =
      response.stopReason === "end_turn"
        ? { status: "done" }
        : { status: "crashed", error: `It stopped early: ${response.stopReason}.` };
  } catch (error) {
    if (!(error instanceof acp.RequestError)) throw error;
    const words = `${error.message} ${JSON.stringify(error.data) ?? ""}`;
    turn.ending = {
      status: classifyProviderFailure(words, error.code === AUTH_REQUIRED ? 401 : error.code),
      error: words,
    };
  }
}

/** One turn of an Agent Client Protocol agent, in a process of its own. */
export async function runAcpTurn(
  command: string,
  spec: AgentSpec,
  request: AgentRequest,
): Promise<AgentReply> {
  const turn: Turn = { text: "", usage: null };
  const deadline = AbortSignal.timeout(turnTimeout(spec, request));
  const stop = AbortSignal.any([deadline, ...(request.signal ? [request.signal] : [])]);
  const child = startProcess(["/bin/sh", "-c", command], {
    cwd: request.cwd,
    env: turnEnvironment(spec, request),
  });
  const exited = once(child, "exit").catch(() => {});
  const kill = (): void => signalGroup(child, "SIGKILL");
  const stderr = new BoundedOutput(8192);
  child.stderr?.on("data", (chunk: Buffer) => stderr.add(chunk));
  stop.addEventListener("abort", kill);
  try {
    stop.throwIfAborted();
    const stream = acp.ndJsonStream(
      Writable.toWeb(child.stdin as Writable),
      Readable.toWeb(child.stdout as Readable) as ReadableStream<Uint8Array>,
    );
    await createClient(spec, request, turn).connectWith(stream, (agent) => converse(agent, request, turn));
  } catch (error) {
    const refused = error instanceof acp.RequestError && error.code === AUTH_REQUIRED;
    turn.ending = { status: refused ? "quota" : "crashed", error: `${messageOf(error)}. ${stderr.bytes()}` };
  }
  const stopped = deadline.aborted ? "timed-out" : "cancelled";
  const kind = stop.aborted ? stopped : "exited";
  // A moment to save the session, which the next turn loads.
  child.stdin?.end();
  const grace = setTimeout(kill, 3000);
  await exited;
  clearTimeout(grace);
  stop.removeEventListener("abort", kill);
  return replyOf(turn, { kind, exitCode: 0, signal: null, stderr: "" });
}
