import { parse } from "yaml";

/**
 * The data of another tool's YAML file. Throws if it has none. Quoting the line of each error and looking for
 * repeated keys are left to that tool, since both take quadratic time.
 */
export function yamlData(text: string): unknown {
  return parse(text, { merge: true, logLevel: "error", prettyErrors: false, uniqueKeys: false });
}
