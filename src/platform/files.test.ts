import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { tempFolder, writeFiles } from "../../test/support/project.js";
import { readTextFile, writeFileAtomic } from "./files.js";
import { readLines, splitLines } from "./lines.js";

const TEXT = "café one\n\nthe second line\n";

function saved(content) {
  const folder = tempFolder();
  writeFiles(folder, { file: content });
  return join(folder, "file");
}

async function linesOf(path, limit) {
  const lines = [];
  for await (const { text } of readLines(path, { maxBytes: limit })) lines.push(text);
  return lines;
}

it.each([
  ["UTF-8", TEXT],
  ["a BOM and CRLF", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["CR", TEXT.replaceAll("\n", "\r")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("reads %s, whole or by line, zipped or not", async (_name, content) => {
  expect(await readTextFile(saved(content))).toBe(TEXT);
  for (const file of [content, gzipSync(content)])
    expect(await linesOf(saved(file))).toEqual(["café one", "", "the second line"]);
});

it("takes a CRLF that lies across two chunks for one line end", async () => {
  const lines = [];
  const chunks = Readable.from(["a\r", "\nb\r", "c"].map((text) => Buffer.from(text)));
  for await (const { text } of splitLines(chunks)) lines.push(text);
  expect(lines).toEqual(["a", "b", "c"]);
});

it("drops only the line that is over the limit", async () => {
  expect(await linesOf(saved(`a\n${"x".repeat(600_001)}\n${"y".repeat(600_000)}\nb`), 600_000)).toEqual([
    "a",
    null,
    "y".repeat(600_000),
    "b",
  ]);
});

it("names the cause when a file cannot be read", async () => {
  await expect(readTextFile("/no/such/file")).rejects.toMatchObject({ code: "file-not-found" });
  await expect(linesOf(tempFolder())).rejects.toThrow(/is a folder/);
  await expect(readTextFile(saved("12345"), 4)).rejects.toMatchObject({ code: "file-too-large" });
});

it("replaces a file through its link, and keeps its mode", async () => {
  const target = saved("old");
  chmodSync(target, 0o600);
  symlinkSync(target, `${target}.link`);
  await writeFileAtomic(`${target}.link`, "new");
  expect([
    readFileSync(target, "utf8"),
    statSync(target).mode & 0o777,
    lstatSync(`${target}.link`).isSymbolicLink(),
  ]).toEqual(["new", 0o600, true]);
});
