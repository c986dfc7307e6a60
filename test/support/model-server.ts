import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type Conversation, type Json, PROTOCOLS, type Turn } from "./model-protocols.js";
import { refusalOf } from "./model-refusals.js";

export type { Conversation };

export type Reply =
  | string
  | {
      text?: string;
      /** Becomes a call to whichever shell tool the client offers. */
      shell?: string;
      call?: { name: string; input: object };
      /** Tokens that it spends before it answers. A lower cap in the request gives an empty reply, cut short. */
      thinking?: number;
      /** Default 100 in and 10 out. */
      usage?: { input: number; output: number };
    }
  | { status: number; message?: string; headers?: Record<string, string> };

export type Script = (conversation: Conversation) => Reply | Promise<Reply>;

/** Gives the replies in order within each conversation, and then repeats the last. */
export function inOrder(...replies: Reply[]): Script {
  return ({ step }) => replies[Math.min(step, replies.length - 1)] ?? "";
}

const SHELL_TOOLS: Record<string, (command: string) => object> = {
  Bash: (command) => ({ command }),
  exec_command: (cmd) => ({ cmd, login: false, yield_time_ms: 120_000 }),
  run_shell_command: (command) => ({ command }),
  bash: (command) => ({ command, description: "Run a command" }),
};

function shellCall(command: string, tools: string[]) {
  const [name, input] = Object.entries(SHELL_TOOLS).find(([tool]) => tools.includes(tool)) ?? [];
  if (!name || !input) throw new Error(`The client offers no shell tool, only: ${tools.join(", ")}`);
  return { name, input: input(command) };
}

function summarise(turns: Turn[]) {
  const byModel = turns.map((turn) => turn.role === "assistant" || turn.role === "call");
  const join = (some: Turn[]) => some.map((turn) => turn.text).join("\n");
  return {
    prompt: join(turns.filter((turn) => turn.role === "user")),
    step: byModel.filter((is, index) => is && !byModel[index - 1]).length,
    latest: join(turns.slice(byModel.lastIndexOf(true) + 1)),
  };
}

function send(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

const ERROR_TYPES: Record<number, string> = {
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  500: "api_error",
  529: "overloaded_error",
};

function refuse(response: ServerResponse, code: number, message: string, headers = {}) {
  const type = ERROR_TYPES[code] ?? "invalid_request_error";
  send(response, code, { type: "error", error: { type, code, message } }, headers);
}

/**
 * A model that says what `script` tells it to, over the Anthropic, OpenAI and Gemini APIs, and refuses
 * what they refuse. It listens on loopback,
 * or on the Unix socket `socket`. OpenAI and AI SDK clients want `${url}/v1`.
 */
export async function startModelServer(script: Script, socket?: string) {
  const requests: Conversation[] = [];
  /** Why each request was turned away before it reached the script. */
  const refused: string[] = [];

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const path = (request.url ?? "").split("?")[0] ?? "";
    const protocol = PROTOCOLS.find((candidate) => candidate.path.test(path));
    if (!protocol || request.method !== "POST") return refuse(response, 404, `Nothing answers at ${path}`);
    const body: Json = await json(request);
    const model = body.model ?? path.match(/models\/([^:]+)/)?.[1];
    const refusal = refusalOf(protocol.name, model, body, request.headers);
    if (refusal) {
      refused.push(refusal.message);
      return refuse(response, refusal.status, refusal.message);
    }
    const read = protocol.read(body);
    const conversation = {
      protocol: protocol.name,
      model,
      ...read,
      ...summarise(read.turns),
      body,
      headers: request.headers,
    };
    const id = `${process.pid}x${requests.push(conversation)}`;
    const given = await script(conversation);
    const reply = typeof given === "string" ? { text: given } : given;
    if ("status" in reply)
      return refuse(response, reply.status, reply.message ?? "Scripted failure", reply.headers);
    const call = reply.shell === undefined ? reply.call : shellCall(reply.shell, read.tools);
    const cap = body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens;
    const { thinking = 0, usage = { input: 100, output: thinking + 10 } } = reply;
    const output =
      thinking >= cap
        ? { usage: { ...usage, output: cap }, cutShort: true }
        : { text: reply.text, call, usage };
    const { whole, events } = protocol.write(output, id, model);
    if (!body.stream && !path.includes(":stream")) return send(response, 200, whole);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events) {
      const data = typeof event === "string" ? event : JSON.stringify(event);
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`);
    }
    response.end();
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => refuse(response, 400, `The script threw: ${error}`));
  });
  await once(socket ? server.listen(socket) : server.listen(0, "127.0.0.1"), "listening");
  return {
    url: socket ?? `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    refused,
    async close() {
      server.closeAllConnections();
      await new Promise((done) => server.close(done));
    },
  };
}
