// Seeded damage to the inputs of the platform's and the ladder's parsers, and of the document readers.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseConfidenceMarker } from "../src/confidence/index.js";
import { parseConfig } from "../src/platform/config/config.js";
import { decodeText } from "../src/platform/encoding.js";
import { isCredenceError } from "../src/platform/errors.js";
import { jsonValues } from "../src/platform/models/json-reply.js";
import { maskSecrets } from "../src/platform/secrets.js";
import { loadCatalog } from "../src/research/documents/catalog.js";
import { readDocuments } from "../src/research/documents/readers.js";
import { requirementsOf } from "../src/text/task/requirements.js";
import { readReview } from "../src/verify/oracles/review/answer.js";
import { makeDocx, makePdf } from "../test/support/documents.js";
import { tempFolder } from "../test/support/project.js";
import { fc } from "../test/support/seeded.js";

const RUNS = 1500;
const LONG = 500_000;
/** Processor time, far above any linear parser and far below a quadratic one. */
const HANG_MS = 10_000;
const folder = tempFolder("fuzz");

function viaFile(
  name: string,
  read: (path: string) => Promise<unknown>,
): (bytes: Buffer) => Promise<unknown> {
  return (bytes) => {
    writeFileSync(join(folder, name), bytes);
    return read(join(folder, name));
  };
}

async function document(path: string): Promise<void> {
  let results = 0;
  for await (const _result of readDocuments(path)) results++;
  assert.ok(results > 0, "a file was dropped in silence");
}

const text = (parse: (input: string) => unknown) => (bytes: Buffer) => parse(decodeText(bytes));
const TARGETS: Record<string, [sample: string | Uint8Array, parse: (bytes: Buffer) => unknown]> = {
  configuration: [
    "agents: {a: &x {command: b}, c: *x}\nverify:\n  - {type: checklist, criteria: [{pattern: a+}]}\n",
    text(parseConfig),
  ],
  reply: [
    '<think>a</think>```json\n{verdict: \'approve\', "issues": ["a",]}\n```\nVerdict: revise',
    text((reply) => [jsonValues(reply), readReview(reply, "", reply)]),
  ],
  marker: ["**Confidence:** 2/10 \u001b[1m", text(parseConfidenceMarker)],
  secrets: ["Bearer abc token=a1 postgres://a:b@c sk-a eyJa.b", text(maskSecrets)],
  task: ["Requirements:\n- [ ] a\n1. b (1) c (2) d\n```\n", text(requirementsOf)],
  markdown: ["---\ntitle: a\n---\n# H\n> **b** [c](d) [[e|f]] <i>\n- g\n```\n", viaFile("a.md", document)],
  html: [
    "<meta name=author content='A B'><main><p>a<sup><a>1</a></sup><table><tr><td>b",
    viaFile("a.html", document),
  ],
  corpus: [
    '{"id":1,"text":"a","authors":[{"family":"b"}],"metadata":{"year":2000}}\n',
    viaFile("a.jsonl", document),
  ],
  pdf: [makePdf([[["One line of running text in a file.", 50, 50]], "scan"]), viaFile("a.pdf", document)],
  docx: [makeDocx("T", ["A line."]), viaFile("a.docx", document)],
  bibtex: [
    '@string{a="b"}\n@article{k, title={T}, author={A and B}, file={x:y.pdf:z}}',
    viaFile("a.bib", (path) => loadCatalog([path])),
  ],
};

async function survives(name: string, parse: (bytes: Buffer) => unknown, bytes: Buffer): Promise<void> {
  const started = process.cpuUsage();
  try {
    await parse(bytes);
  } catch (error) {
    if (!isCredenceError(error)) throw error;
  }
  assert.ok(
    process.cpuUsage(started).user / 1000 < HANG_MS,
    `${name} hung on ${JSON.stringify(bytes.subarray(-40).toString())}`,
  );
}

export default async function soak(): Promise<string> {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), fc.uint8Array({ maxLength: 3 }), fc.nat()), {
    minLength: 1,
    maxLength: 5,
  });
  for (const [name, [given, parse]] of Object.entries(TARGETS)) {
    const sample = Buffer.from(given);
    const damage = (bytes: Buffer, [at, cut, noise, from]: [number, number, Uint8Array, number]): Buffer => {
      const [start, source] = [at % (bytes.length + 1), from % sample.length];
      return Buffer.concat([
        bytes.subarray(0, start),
        from % 2 ? noise : sample.subarray(source, source + 6),
        bytes.subarray(start + cut),
      ]);
    };
    await fc.assert(
      fc.asyncProperty(edits, (list) => survives(name, parse, list.reduce(damage, sample))),
      { numRuns: RUNS },
    );
    if (typeof given !== "string") continue;
    // One piece of the sample, repeated, is what makes a pattern backtrack.
    const pieces = new Set([" ", "\n", "a", ...(given.match(/.{1,4}/gs) ?? [])]);
    for (const piece of pieces)
      await survives(name, parse, Buffer.from(given + piece.repeat(LONG / piece.length)));
  }
  return `${Object.keys(TARGETS).length} parsers, ${RUNS} damaged inputs each, and ${LONG / 1000} KB repeats of their own syntax: no crash or hang`;
}
