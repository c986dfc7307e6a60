import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";

const FRONT_MATTER =
  /^\s*(?:---[ \t]*\n(?<yaml>[\s\S]{0,20000}?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\n(?<toml>[\s\S]{0,20000}?)\n\+\+\+)[ \t]*(?=\n|$)/;

export interface FrontMatter {
  fields: Record<string, unknown>;
  /** The rest, on the same lines as in the file. */
  body: string;
  problem?: string;
}

export function splitFrontMatter(source: string): FrontMatter {
  const { 0: header = "", groups: { yaml, toml } = {} } = FRONT_MATTER.exec(source) ?? { groups: undefined };
  const body = header.replace(/[^\n]+/g, "") + source.slice(header.length);
  try {
    const data: unknown = toml === undefined ? parseYaml(yaml ?? "", { logLevel: "error" }) : parseToml(toml);
    return { fields: typeof data === "object" && data !== null ? { ...data } : {}, body };
  } catch {
    const mend =
      toml === undefined
        ? "YAML. Put quotes around values that hold a colon"
        : "TOML. Put quotes around text values";
    // A slip elsewhere in the header must not bring a retracted work back.
    const retracted = /^retracted\s*[:=]\s*["']?([^\n"']*)/im.exec(header)?.[1];
    return {
      fields: { retracted },
      body,
      problem: `Its metadata was not read: the front matter is not valid ${mend}.`,
    };
  }
}
