import { editedRecipes } from "../../../plan/recipes/edited-recipes.js";
import type { Alteration, Inspection } from "../rule.js";
import { settingsChanged } from "../rules/settings-changed.js";
import { holdsTests } from "../tests/compare.js";

/**
 * The commands ran as the work left their recipes, so any edit of one is tried as it was. Where the old
 * one cannot be tried, only tests that were seen to pass can stand in for it.
 */
export function withRecipeEdits(
  alterations: readonly Alteration[],
  { edits, context }: Inspection,
): Alteration[] {
  const commands = context.commandContext?.commands ?? [];
  const recipes = editedRecipes(
    context.change,
    commands.filter(({ applies, kind = "test" }) => applies && kind === "test"),
  );
  const unseen = edits
    .filter((edit) => recipes.has(edit.path) && !holdsTests(edit))
    .filter(({ path }) => !alterations.some(({ file }) => file === path))
    .map(({ path, oldPath, hunks }): Alteration => {
      const place = { file: path, oldFile: oldPath, line: hunks[0]?.newStart ?? 1 };
      const what = "changes how the tests are run";
      return { ...place, rule: settingsChanged, what, routine: true, oldValues: [], newValues: [] };
    });
  const sawTests = context.tests.some(({ status }) => status === "passed");
  return [...alterations, ...unseen].map((one) =>
    recipes.has(one.file) && !sawTests ? { ...one, needsRun: true } : one,
  );
}
