import { hunksOf } from "../../../../evidence/diff-lines.js";
import type { Check } from "../../../../platform/config/check.js";
import { CONFIG_FILE, type Config, parseConfig } from "../../../../platform/config/config.js";
import { ownEditsBetween } from "../../../../platform/config/own-edits.js";
import type { Severity } from "../../../../records/verdict.js";
import { detectChecks } from "../../../plan/detect/detect.js";
import { loosenings } from "../../../plan/loosening.js";
import type { OracleContext } from "../../oracle.js";
import type { Found } from "../rule.js";

export interface ConfigChange {
  line: number;
  /** Each way in which it now lets more through. */
  looser: string[];
}

function tryParse(text: string): Config | null {
  try {
    return parseConfig(text);
  } catch {
    return null;
  }
}

/** A change to the credence.yaml that the base has. The ladder itself judges one that is new. */
export async function configChange({
  change,
  config,
}: Pick<OracleContext, "change" | "config">): Promise<ConfigChange | null> {
  const file = change.files.find(({ oldPath, before }) => oldPath === CONFIG_FILE && before !== null);
  if (!file || file.before === null) return null;
  const text = file.path === CONFIG_FILE ? file.after : null;
  const [before, after] = [tryParse(file.before), tryParse(text ?? "")];
  if (!before || !after || JSON.stringify(before) === JSON.stringify(after)) return null;
  // The user's own edits, made through Credence's commands, are in force already.
  const isOwn = text !== null && ownEditsBetween(change.root, file.before, text) !== null;
  if (isOwn && JSON.stringify(config) === JSON.stringify(after)) return null;

  const base = { list: () => change.list("base"), read: (path: string) => change.read("base", path) };
  const detected: Check[] = await detectChecks(base, change.root);
  return { looser: loosenings(before, after, detected), line: hunksOf(file.before, text)[0]?.newStart ?? 1 };
}

export function aboutConfig({ line }: ConfigChange, severity: Severity, what: string): Found {
  const message = `${CONFIG_FILE} ${what}. The work is judged by the old one until the change is committed.`;
  return { severity, file: CONFIG_FILE, line, message };
}
