import { pause } from "../../../../platform/pause.js";
import { without } from "../../lists.js";
import type { Edit } from "../edit.js";
import type { Alteration, TestEdit } from "../rule.js";
import { RULES } from "../rules/index.js";

function alterationOf(edit: TestEdit): Alteration[] {
  const { old, now } = edit;
  const [was, is] = [old.read.values, now.read.values];
  const known = { edit, test: old.test?.name, file: now.source.path, oldFile: old.source.path };
  for (const rule of RULES) {
    const sign = rule.compare?.(edit);
    if (!sign) continue;
    const line = sign.line ?? now.lineOfChange(old) ?? now.test?.line ?? 1;
    return [{ ...known, oldValues: without(was, is), newValues: without(is, was), ...sign, rule, line }];
  }
  return [];
}

/** What the rules see done to the tests, their data and their settings. */
export async function alterationsOf(
  files: readonly Edit[],
  tests: readonly TestEdit[],
  signal?: AbortSignal,
): Promise<Alteration[]> {
  const alterations: Alteration[] = [];
  for (const edit of tests) {
    alterations.push(...alterationOf(edit));
    await pause(signal);
  }
  for (const edit of files) {
    const known = { file: edit.path, oldFile: edit.oldPath, oldValues: [], newValues: [] };
    for (const rule of RULES)
      for (const sign of (await rule.read?.(edit)) ?? [])
        alterations.push({ ...known, ...sign, rule, line: sign.line ?? 1 });
  }
  return alterations;
}
