// Requests that the real services turn away, by their documentation. The scripted server does the same.
import type { IncomingHttpHeaders } from "node:http";
import type { Json } from "./model-protocols.js";

interface Request {
  model: string;
  body: Json;
  headers: IncomingHttpHeaders;
}

type Rule = [status: number, message: string, breaks: (request: Request) => unknown];

const RETIRED = /^claude-(?:instant|2|3|(?:sonnet|opus)-4(?:-[015])?(?:-\d{8})?$)/;
const REASONS = /^(?:gpt-[5-9]|o\d)/;

const blocksOf = (message: Json): Json[] => (Array.isArray(message?.content) ? message.content : []);
const isEmpty = (list: unknown) => !Array.isArray(list) || list.length === 0;

/** Whether a call has no result, or a result no call. */
function isUnpaired(calls: string[], results: string[]) {
  return calls.some((id) => !results.includes(id)) || results.some((id) => !calls.includes(id));
}

const ids = (items: Json[], type: RegExp, key: string): string[] =>
  items.filter((item) => type.test(item.type)).map((item) => item[key]);

const RULES: Record<string, Rule[]> = {
  anthropic: [
    [401, "x-api-key header is required", ({ headers }) => !headers["x-api-key"] && !headers.authorization],
    [400, "anthropic-version: header is required", ({ headers }) => !headers["anthropic-version"]],
    [404, "model: not found", ({ model }) => RETIRED.test(model)],
    [
      400,
      "max_tokens: a positive integer is required",
      ({ body }) => !(Number.isInteger(body.max_tokens) && body.max_tokens > 0),
    ],
    [400, "messages: at least one message is required", ({ body }) => isEmpty(body.messages)],
    [
      400,
      "messages: text content blocks must be non-empty",
      ({ body }) =>
        body.messages.some((message: Json) => message.content === "") ||
        body.messages.flatMap(blocksOf).some((block: Json) => block.type === "text" && !block.text.trim()),
    ],
    [
      400,
      "messages: each tool_use must have its tool_result",
      ({ body }) => {
        const blocks = body.messages.flatMap(blocksOf);
        return isUnpaired(ids(blocks, /^tool_use$/, "id"), ids(blocks, /^tool_result$/, "tool_use_id"));
      },
    ],
    [
      400,
      "max_tokens must be greater than thinking.budget_tokens",
      ({ body }) => body.thinking?.budget_tokens >= body.max_tokens,
    ],
  ],
  chat: [
    [400, "messages: at least one message is required", ({ body }) => isEmpty(body.messages)],
    [
      400,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      ({ model, body }) => REASONS.test(model) && "max_tokens" in body,
    ],
    [
      400,
      "Unsupported value: only the default 'temperature' is supported",
      ({ model, body }) => REASONS.test(model) && (body.temperature ?? 1) !== 1,
    ],
  ],
  responses: [
    [401, "Missing bearer authentication in header", ({ headers }) => !headers.authorization],
    [400, "Unknown parameter: 'max_tokens'", ({ body }) => "max_tokens" in body],
    [400, "'max_output_tokens' must be at least 16", ({ body }) => body.max_output_tokens < 16],
    [
      400,
      "Each function call must have its output",
      ({ body: { input } }) =>
        Array.isArray(input) &&
        isUnpaired(
          ids(input, /^(function|custom_tool)_call$/, "call_id"),
          ids(input, /^(function|custom_tool)_call_output$/, "call_id"),
        ),
    ],
  ],
  gemini: [
    [
      403,
      "The request has no API key",
      ({ headers }) => !headers["x-goog-api-key"] && !headers.authorization,
    ],
    [400, "contents is not specified", ({ body }) => isEmpty(body.contents)],
    [
      400,
      "contents.parts must not be empty",
      ({ body }) => body.contents.some(({ parts }: Json) => isEmpty(parts)),
    ],
  ],
};

export function refusalOf(
  protocol: string,
  model: string | undefined,
  body: Json,
  headers: IncomingHttpHeaders,
) {
  if (!model) return { status: 400, message: "model: Field required" };
  const [status, message] = RULES[protocol]?.find(([, , breaks]) => breaks({ model, body, headers })) ?? [];
  return status && message ? { status, message } : undefined;
}
