// The wire formats of the scripted model server. Each reads a request into turns and writes one reply.
import type { IncomingHttpHeaders } from "node:http";

export interface Turn {
  /** `call` is a tool call by the model, and `result` is what the tool gave back. */
  role: "user" | "assistant" | "call" | "result";
  text: string;
}

/** One request, the same whichever client sent it. Agent CLIs add user turns of their own. */
export interface Conversation {
  protocol: "anthropic" | "responses" | "chat" | "gemini";
  model: string;
  system: string;
  turns: Turn[];
  /** The names of the tools on offer. */
  tools: string[];
  /** All the user turns, joined. */
  prompt: string;
  /** How many replies the model has already given in this conversation. */
  step: number;
  /** What came after the model's last reply: the new prompt, hook feedback or tool result. */
  latest: string;
  body: Json;
  headers: IncomingHttpHeaders;
}

// biome-ignore lint/suspicious/noExplicitAny: vendors' JSON, read only by tests
export type Json = any;

export interface Output {
  text?: string;
  call?: { name: string; input: Json };
  usage: { input: number; output: number };
  /** The request's cap on tokens ended it. */
  cutShort?: boolean;
}

export interface Protocol {
  name: Conversation["protocol"];
  path: RegExp;
  read(body: Json): Pick<Conversation, "system" | "turns" | "tools">;
  /** A whole reply, and the same as server-sent events. */
  write(output: Output, id: string, model: string): { whole: Json; events: Json[] };
}

function textOf(content: Json): string {
  if (Array.isArray(content)) return content.map(textOf).filter(Boolean).join("\n");
  return typeof content === "string" ? content : (content?.text ?? "");
}

const said = (role: Turn["role"], content: Json): Turn[] =>
  textOf(content) ? [{ role, text: textOf(content) }] : [];
const called = (input: Json): Turn => ({
  role: "call",
  text: typeof input === "string" ? input : JSON.stringify(input),
});
const isSystem = (message: Json) => message.role === "system" || message.role === "developer";

const anthropic: Protocol = {
  name: "anthropic",
  path: /\/messages$/,
  read: (body) => ({
    system: textOf([body.system, ...body.messages.filter(isSystem).map((message: Json) => message.content)]),
    tools: (body.tools ?? []).map((tool: Json) => tool.name),
    turns: body.messages.flatMap((message: Json) =>
      [isSystem(message) ? [] : message.content].flat().flatMap((block: Json) => {
        if (block.type === "tool_use") return [called(block.input)];
        if (block.type === "tool_result") return [{ role: "result", text: textOf(block.content) }];
        return said(message.role, block);
      }),
    ),
  }),
  write({ text, call, usage, cutShort }, id, model) {
    const content: Json[] = [
      ...(text === undefined ? [] : [{ type: "text", text }]),
      ...(call ? [{ type: "tool_use", id: `toolu_${id}`, ...call }] : []),
    ];
    const stop = {
      stop_reason: cutShort ? "max_tokens" : call ? "tool_use" : "end_turn",
      stop_sequence: null,
    };
    const tokens = { input_tokens: usage.input, output_tokens: usage.output };
    const whole = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model,
      content,
      ...stop,
      usage: tokens,
    };
    const blocks = content.flatMap((block, index) => {
      const [empty, delta] =
        block.type === "text"
          ? [{ text: "" }, { type: "text_delta", text }]
          : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    });
    const events = [
      { type: "message_start", message: { ...whole, content: [], stop_reason: null } },
      ...blocks,
      { type: "message_delta", delta: stop, usage: tokens },
      { type: "message_stop" },
    ];
    return { whole, events };
  },
};

const responses: Protocol = {
  name: "responses",
  path: /\/responses$/,
  read(body) {
    const items: Json[] =
      typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input;
    return {
      system: textOf([body.instructions, ...items.filter(isSystem).map((item) => item.content)]),
      tools: (body.tools ?? []).map((tool: Json) => tool.name ?? tool.type),
      turns: items.flatMap((item): Turn[] => {
        if (/_call$/.test(item.type)) return [called(item.arguments ?? item.input)];
        if (/_call_output$/.test(item.type)) return [{ role: "result", text: textOf(item.output) }];
        return isSystem(item) ? [] : said(item.role, item.content);
      }),
    };
  },
  write({ text, call, usage }, id, model) {
    const message = {
      type: "message",
      id: `msg_${id}`,
      role: "assistant",
      content: [{ type: "output_text", text, annotations: [] }],
    };
    const calls = call
      ? [
          {
            type: "function_call",
            id: `fc_${id}`,
            call_id: `call_${id}`,
            name: call.name,
            arguments: JSON.stringify(call.input),
          },
        ]
      : [];
    const output = [...(text === undefined ? [] : [message]), ...calls];
    const tokens = {
      input_tokens: usage.input,
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
    };
    const whole = {
      id: `resp_${id}`,
      object: "response",
      created_at: 0,
      model,
      status: "completed",
      output,
      usage: tokens,
    };
    const events = [
      { type: "response.created", response: { id: whole.id, created_at: 0, model } },
      ...output.map((item, index) => ({ type: "response.output_item.done", output_index: index, item })),
      { type: "response.completed", response: whole },
    ];
    return { whole, events };
  },
};

const chat: Protocol = {
  name: "chat",
  path: /\/chat\/completions$/,
  read: (body) => ({
    system: textOf(body.messages.filter(isSystem).map((message: Json) => message.content)),
    tools: (body.tools ?? []).map((tool: Json) => tool.function.name),
    turns: body.messages.flatMap((message: Json) => [
      ...(isSystem(message) ? [] : said(message.role === "tool" ? "result" : message.role, message.content)),
      ...(message.tool_calls ?? []).map((call: Json) => called(call.function.arguments)),
    ]),
  }),
  write({ text, call, usage, cutShort }, id, model) {
    const calls = call && [
      {
        index: 0,
        id: `call_${id}`,
        type: "function",
        function: { name: call.name, arguments: JSON.stringify(call.input) },
      },
    ];
    const message = { role: "assistant", content: text ?? null, tool_calls: calls };
    const end = { index: 0, finish_reason: cutShort ? "length" : call ? "tool_calls" : "stop" };
    const tokens = {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
    };
    const head = { id: `chatcmpl-${id}`, created: 0, model };
    const chunk = { ...head, object: "chat.completion.chunk" };
    return {
      whole: { ...head, object: "chat.completion", choices: [{ ...end, message }], usage: tokens },
      events: [
        { ...chunk, choices: [{ index: 0, delta: message }] },
        { ...chunk, choices: [{ ...end, delta: {} }], usage: tokens },
        "[DONE]",
      ],
    };
  },
};

const gemini: Protocol = {
  name: "gemini",
  path: /:(streamG|g)enerateContent$/,
  read: (body) => ({
    system: textOf(body.systemInstruction?.parts),
    tools: (body.tools ?? [])
      .flatMap((tool: Json) => tool.functionDeclarations ?? [])
      .map((tool: Json) => tool.name),
    turns: body.contents.flatMap((message: Json) =>
      message.parts.flatMap((part: Json) => {
        if (part.functionCall) return [called(part.functionCall.args)];
        const response = part.functionResponse?.response;
        if (response) return [{ role: "result", text: response.output ?? JSON.stringify(response) }];
        return said(message.role === "model" ? "assistant" : "user", part);
      }),
    ),
  }),
  write({ text, call, usage }, id, model) {
    const parts = [
      ...(text === undefined ? [] : [{ text }]),
      ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : []),
    ];
    const whole = {
      responseId: id,
      modelVersion: model,
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: usage.input,
        candidatesTokenCount: usage.output,
        totalTokenCount: usage.input + usage.output,
      },
    };
    return { whole, events: [whole] };
  },
};

export const PROTOCOLS = [anthropic, responses, chat, gemini];
