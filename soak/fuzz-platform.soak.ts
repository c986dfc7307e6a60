// Seeded damage to the inputs of the platform's and the ladder's parsers, and of the document readers.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseConfidenceMarker } from "../src/confidence/index.js";
import { parseConfig } from "../src/platform/config/config.js";
import { decodeText } from "../src/platform/encoding.js";
import { jsonValues } from "../src/platform/models/json-reply.js";
import { maskSecrets } from "../src/platform/secrets.js";
import { loadCatalog } from "../src/research/documents/catalog.js";
import { readDocuments } from "../src/research/documents/readers.js";
import { readCitations } from "../src/research/factcheck/citations.js";
import { readDraft } from "../src/research/factcheck/draft.js";
import { sentencesOf } from "../src/research/factcheck/sentences.js";
import { indexWorks } from "../src/research/factcheck/works.js";
import { requirementsOf } from "../src/text/task/requirements.js";
import { readScript } from "../src/transcript/formats/codex-script.js";
import { Log } from "../src/transcript/log.js";
import { readTranscript } from "../src/transcript/read.js";
import { readReview } from "../src/verify/oracles/review/answer.js";
import { readProofs } from "../src/verify/oracles/tester/answer.js";
import { makeDocx, makePdf } from "../test/support/documents.js";
import { tempFolder } from "../test/support/project.js";
import { fuzz, type Target } from "./fuzz.js";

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
const draft = (name: string) => async (bytes: Buffer) => {
  const { paragraphs } = await readDraft(name, bytes);
  const { citedIn } = readCitations(paragraphs, indexWorks([], await loadCatalog([]), name));
  return paragraphs.map((paragraph) => sentencesOf(paragraph, citedIn(paragraph)));
};
/** Two records of a Codex rollout. */
const ROLLOUT_ZSTD =
  "KLUv/QRYfQIAwkQPFLBVB4RM0JcEEhlTfiA9hhnJoBIDYtfAUQp8Hn6i6hNTD1now8Wu0edi3M4Fk8BQeRjXD0HJqF59vmLLLQUALXSCXnRCFpqSp1BTZfxKGyM=";
const TARGETS: Record<string, Target> = {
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
  "markdown table": ["Table 1: A\n\n| a | b |\n|--:|---|\n| c | 1 |\n", viaFile("t.md", document)],
  "html table": [
    "<table><caption>A</caption><tr><th colspan=2>a<tr><td rowspan=2>b<td>1</table>",
    viaFile("t.html", document),
  ],
  "markdown draft": [
    "# H\nTrees cool [@a, p. 3; @b] (Oke et al., 2020) by 5% [1-3].[^n]\n\n[^n]: B\n## References\n1. Oke\n",
    draft("a.md"),
  ],
  "text draft": [
    "Trees cool (Oke and Li 2020a; Wu, 2019) by 5% [1, 2]. It does.\n\nReferences\n[1] Oke\n",
    draft("a.txt"),
  ],
  "latex draft": [
    "\\newcommand{\\a}[1]{#1}\n\\begin{document}\\section{A} \\a{B} $x^2$~\\citep[p]{k}. % c\n\\begin{itemize}\\item d\\end{itemize}\n",
    draft("a.tex"),
  ],
  proofs: [
    '{"proofs": [{"files": {"a.js": "b"}, "run": "c", "why": "d", "quote": "e"}]}',
    text((reply) => readProofs(reply, "", "tester")),
  ],
  "zstd rollout": [Buffer.from(ROLLOUT_ZSTD, "base64"), viaFile("a.jsonl.zst", readTranscript)],
  "codex script": [
    'const r = await tools.exec_command({cmd: `npm test`, workdir: "a"}); text(r.output);',
    text((script) => readScript(new Log("codex-rollout"), script, "ok")),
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

export default () => fuzz(TARGETS);
