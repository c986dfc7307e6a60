import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { openApiDocument } from "../../src/server/openapi.js";
import { ENDPOINTS } from "../../src/server/routes/index.js";

const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(
  openApiDocument(ENDPOINTS),
  "api",
);

/** Fails unless `body` is what the OpenAPI document promises for that answer. */
function expectDocumented(method: string, path: string, status: number, body: unknown) {
  const route = ENDPOINTS.find(
    (each) =>
      each.method === method && new RegExp(`^${each.path.replace(/\{\w+\}/g, "[^/?]+")}(\\?|$)`).test(path),
  );
  const operation = `paths/${encodeURIComponent(`/api${route?.path}`.replaceAll("/", "~1"))}/${method}`;
  const pointer =
    status < 400
      ? `${operation}/responses/${status}/content/application~1json/schema`
      : "components/schemas/Error";
  const validate = ajv.getSchema(`api#/${pointer}`);
  expect(validate?.(body), `${method} ${path} gave ${status}: ${ajv.errorsText(validate?.errors)}`).toBe(
    true,
  );
}

/** A caller with one token. Every answer that it gets is checked against the OpenAPI document. */
export function client({ url, token }: { url: string; token: string }) {
  const headers = { authorization: `Bearer ${token}` };
  const send = (method: string) => async (path: string, body?: unknown) => {
    const content = body instanceof Uint8Array ? Buffer.from(body) : JSON.stringify(body);
    const response = await fetch(`${url}/api${path}`, {
      method: method.toUpperCase(),
      headers,
      body: content,
    });
    const json = JSON.parse(await response.text());
    expectDocumented(method, path, response.status, json);
    return { status: response.status, headers: response.headers, body: json };
  };
  return {
    get: send("get"),
    post: send("post"),
    patch: send("patch"),
    delete: send("delete"),
    /** Resolves once the stream is ready, to a list that goes on growing. */
    async events() {
      const seen: Record<string, unknown>[] = [];
      const stream = await fetch(`${url}/api/events`, { headers });
      const read = async () => {
        let text = "";
        for await (const chunk of stream.body?.pipeThrough(new TextDecoderStream()) ?? []) {
          const frames = (text + chunk).split("\n\n");
          text = frames.pop() ?? "";
          for (const [, data] of frames.join("\n").matchAll(/^data: (.*)$/gm))
            seen.push(JSON.parse(data ?? ""));
        }
      };
      read().catch(() => {});
      await eventually(() => seen).toContainEqual({ type: "ready" });
      return seen;
    },
  };
}

/** Waits for a condition for as long as a busy machine may need. */
export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: 90_000, interval: 50 });
}
