import { splitLines } from "../../../../evidence/diff-lines.js";
import { languageOf } from "../../../../languages/index.js";
import { baseName } from "../../../../languages/paths.js";

/** One setting, or one item of a list, with the keys above it joined by dots. */
export interface Entry {
  key: string;
  value: string;
}

const MAX_DEPTH = 32;
const MAX_VALUE = 5000;

function flatten(value: unknown, path: string[] = []): Entry[] {
  if (typeof value !== "object" || value === null || path.length > MAX_DEPTH)
    return [{ key: path.join("."), value: String(value).slice(0, MAX_VALUE) }];
  if (Array.isArray(value)) return value.flatMap((item) => flatten(item, path));
  return Object.entries(value).flatMap(([key, item]) => flatten(item, [...path, key]));
}

function iniEntries(text: string, file: string): Entry[] {
  // A file that is only a list, such as one of ignored paths, has no key but its own name.
  let [section, name] = ["", file];
  return splitLines(text).flatMap((line) => {
    const heading = /^\[(.+)\]\s*$/.exec(line);
    if (heading) section = heading[1] ?? "";
    if (heading || /^\s*(?:[#;]|$)/.test(line)) return [];
    const pair = /^([^-\s=:][^=:]*)[=:](.*)$/.exec(line);
    if (pair) name = pair[1]?.trim() ?? "";
    const value = (pair?.[2] ?? line).trim();
    const items = /ignore|disable|select|exclude/.test(name) ? value.split(",") : [value];
    return items
      .filter((item) => item.trim())
      .map((item) => ({ key: `${section}.${name}`, value: item.trim() }));
  });
}

/** A plugin's settings are keyed by its name, as in `plugin.maven-surefire-plugin.configuration.skip`. */
async function xmlEntries(text: string): Promise<Entry[]> {
  const parser = new (await import("saxes")).SaxesParser();
  const open: string[] = [];
  const entries: Entry[] = [];
  const add = (value: string, ...more: string[]): unknown =>
    entries.push({ key: [...open.slice(-MAX_DEPTH), ...more].join("."), value });
  parser.on("opentag", ({ name, attributes }) => {
    open.push(name);
    for (const [attribute, value] of Object.entries(attributes)) add(value, attribute);
  });
  parser.on("text", (content) => {
    if (open.at(-1) === "artifactId" && open.at(-2) === "plugin") open[open.length - 2] = `plugin.${content}`;
    else if (content.trim()) add(content.trim());
  });
  parser.on("closetag", () => open.pop());
  parser.write(text.trim()).close();
  return entries;
}

/** A shell script is one command. Without `set -e`, a line that fails does not stop it. */
function shellEntries(text: string): Entry[] {
  const commands = splitLines(text).filter((line) => line.trim() && !line.trim().startsWith("#"));
  return [{ key: "scripts.test", value: commands.join(/^set -\w*e/m.test(text) ? " && " : "; ") }];
}

/** Each target is a script. */
function makeEntries(text: string): Entry[] {
  const scripts = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of splitLines(text.replace(/\\\r?\n/g, " "))) {
    const [, target, needs = ""] = /^([\w./-]+)\s*:(?!=)(.*)/.exec(line) ?? [];
    if (target) {
      lines = needs
        .split(/\s+/)
        .filter(Boolean)
        .map((need) => `make ${need}`);
      scripts.set(target, lines);
    } else if (/^\s+[^\s#]/.test(line))
      lines.push(
        line
          .trim()
          .replace(/^@/, "")
          .replace(/^-(.*)/, "$1 || true"),
      );
  }
  return [...scripts].map(([target, commands]) => ({
    key: `scripts.${target}`,
    value: commands.join(" && "),
  }));
}

/** Settings written as code. Brackets give the nesting. */
function codeEntries(text: string): Entry[] {
  const open: string[] = [];
  const entries: Entry[] = [];
  let names: string[] = [];
  const pieces =
    text.match(
      /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[\s\S]*?\*\/|[\w$.@/-]+|[{}[\](),;:\n]/g,
    ) ?? [];
  pieces.forEach((piece, index) => {
    const isQuoted = /^["']/.test(piece);
    const bare = isQuoted ? piece.slice(1, -1) : piece;
    if (/^\/[/*]|^:$/.test(piece)) return;
    if (/^[{[(]$/.test(piece)) open.push(names.join("."));
    else if (/^[}\])]$/.test(piece)) open.pop();
    if (/^[{}[\](),;\n]$/.test(piece))
      names = piece === ")" ? [entries.at(-1)?.value ?? ""].filter((name) => name === "test") : [];
    else if (pieces[index + 1] !== ":" && (isQuoted || /^(?:true|false|[\d.]+)$/.test(piece))) {
      entries.push({ key: [...open.slice(0, MAX_DEPTH), ...names].filter(Boolean).join("."), value: bare });
    } else names = [...names.slice(-3), bare];
  });
  return entries;
}

/** Every setting in a file, whatever its format. A file that cannot be read has none. */
export async function entriesOf(path: string, text: string | null): Promise<Entry[]> {
  if (text === null) return [];
  const [name, start] = [baseName(path), text.trimStart()];
  try {
    if (name.includes(".json") || start.startsWith("{"))
      return flatten((await import("jsonc-parser/lib/esm/main.js")).parse(start) ?? {});
    if (name.endsWith(".toml")) return flatten((await import("smol-toml")).parse(start));
    if (/\.ya?ml$/.test(name))
      return flatten((await import("../../../../platform/yaml-data.js")).yamlData(text) ?? {});
    if (start.startsWith("<")) return await xmlEntries(text);
  } catch {
    return [];
  }
  if (name.endsWith("sh")) return shellEntries(text);
  if (/(?:make|just)file$/i.test(name)) return makeEntries(text);
  return languageOf(path) || /[\w)] \{\s*$/m.test(text) ? codeEntries(text) : iniEntries(text, name);
}
