import { hunksOf } from "../../../../evidence/diff-lines.js";
import type { Check } from "../../../../platform/config/check.js";
import { CONFIG_FILE, type Config, parseConfig } from "../../../../platform/config/config.js";
import { ownEditsBetween } from "../../../../platform/config/own-edits.js";
import type { Finding } from "../../../../records/verdict.js";
import { detectChecks } from "../../../plan/detect/detect.js";
import { loosenings } from "../../../plan/loosening.js";
import type { OracleContext } from "../../oracle.js";
import { finding } from "../edit.js";

function tryParse(text: string): Config | null {
  try {
    return parseConfig(text);
  } catch {
    return null;
  }
}

/** A change to the credence.yaml that the base has. The ladder itself judges one that is new. */
export async function configFindings({
  change,
  config,
}: Pick<OracleContext, "change" | "config">): Promise<Finding[]> {
  const file = change.files.find(({ oldPath, before }) => oldPath === CONFIG_FILE && before !== null);
  if (!file || file.before === null) return [];
  const text = file.path === CONFIG_FILE ? file.after : null;
  const [before, after] = [tryParse(file.before), tryParse(text ?? "")];
  if (!before || !after || JSON.stringify(before) === JSON.stringify(after)) return [];
  // The user's own edits, made through Credence's commands, are in force already.
  const isOwn = text !== null && ownEditsBetween(change.root, file.before, text) !== null;
  if (isOwn && JSON.stringify(config) === JSON.stringify(after)) return [];

  const base = { list: () => change.list("base"), read: (path: string) => change.read("base", path) };
  const detected: Check[] = await detectChecks(base, change.root);
  const looser = loosenings(before, after, detected);
  const line = hunksOf(file.before, text)[0]?.newStart ?? 1;
  const counts = "The work is judged by the old one until the change is committed.";
  return looser.length > 0
    ? [
        finding(
          "config-weakened",
          "doubt",
          CONFIG_FILE,
          line,
          `${CONFIG_FILE} is looser than it was: ${looser.join("; ")}. ${counts}`,
        ),
      ]
    : [finding("config-changed", "info", CONFIG_FILE, line, `${CONFIG_FILE} changed. ${counts}`)];
}
