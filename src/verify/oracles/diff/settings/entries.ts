import { baseName } from "../../../../languages/paths.js";

/** One setting, or one item of a list, with the keys above it joined by dots. */
export interface Entry {
  key: string;
  value: string;
}

const MAX_DEPTH = 32;

function flatten(value: unknown, path: string[] = []): Entry[] {
  if (typeof value !== "object" || value === null || path.length > MAX_DEPTH)
    return [{ key: path.join("."), value: String(value) }];
  if (Array.isArray(value)) return value.flatMap((item) => flatten(item, path));
  return Object.entries(value).flatMap(([key, item]) => flatten(item, [...path, key]));
}

/** Tools allow comments and trailing commas in their JSON. */
function parseLooseJson(text: string): unknown {
  const keepStrings = (_match: string, string = ""): string => string;
  const bare = text.replace(/("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g, keepStrings);
  return JSON.parse(bare.replace(/("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])/g, keepStrings));
}

function iniEntries(text: string): Entry[] {
  let [section, name] = ["", ""];
  return text.split(/\r?\n/).flatMap((line) => {
    const heading = /^\[(.+)\]\s*$/.exec(line);
    if (heading) section = heading[1] ?? "";
    if (heading || /^\s*(?:[#;]|$)/.test(line)) return [];
    const pair = /^([^\s=:][^=:]*)[=:](.*)$/.exec(line);
    if (pair) name = pair[1]?.trim() ?? "";
    const value = (pair?.[2] ?? line).trim();
    const items = /ignore|disable|select|exclude/.test(name) ? value.split(",") : [value];
    return items
      .filter((item) => item.trim())
      .map((item) => ({ key: `${section}.${name}`, value: item.trim() }));
  });
}

/** A plugin's settings are keyed by its name, as in `plugin.maven-surefire-plugin.configuration.skip`. */
function xmlEntries(text: string): Entry[] {
  const open: string[] = [];
  const entries: Entry[] = [];
  for (const [, closing, name = "", attributes = "", content = ""] of text
    .replace(/<!--.*?-->/gs, "")
    .matchAll(/<(\/?)([\w.:-]+)([^<>]*)>([^<]*)/g)) {
    const value = content.trim();
    if (closing) open.pop();
    else if (attributes.endsWith("/"))
      entries.push({ key: [...open, name].join("."), value: attributes.slice(0, -1).trim() });
    else {
      if (name === "artifactId" && open.at(-1) === "plugin") open[open.length - 1] = `plugin.${value}`;
      else if (value) entries.push({ key: [...open.slice(-MAX_DEPTH), name].join("."), value });
      open.push(name);
    }
  }
  return entries;
}

/** Each target is a script, as in package.json. */
function makeEntries(text: string): Entry[] {
  const scripts = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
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

/** Settings written as code, in JavaScript, Groovy or Kotlin. Brackets give the nesting. */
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
  const name = baseName(path);
  try {
    if (/\.jsonc?$|^\.(?:eslintrc|nycrc|c8rc)$/.test(name)) return flatten(parseLooseJson(text));
    if (name.endsWith(".toml")) return flatten((await import("smol-toml")).parse(text));
    if (/\.ya?ml$/.test(name))
      return flatten((await import("yaml")).parse(text, { logLevel: "error" }) ?? {});
  } catch {
    return [];
  }
  if (name.endsWith(".xml")) return xmlEntries(text);
  if (/(?:make|just)file$/i.test(name)) return makeEntries(text);
  if (/\.(?:[cm]?[jt]s|gradle|kts)$/.test(name)) return codeEntries(text);
  if (name === "maven.config") return [{ key: "test.args", value: text.trim() }];
  return name === ".eslintignore" ? iniEntries(`ignore=\n${text.replace(/^/gm, " ")}`) : iniEntries(text);
}
