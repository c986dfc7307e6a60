// What people call these tools in a sentence, as in "mypy is clean". Each is the source of a pattern.
// The hook reads claims on every turn, so this file imports nothing.

export const TEST_TOOLS = "pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest";
export const TASK_TOOLS = "npm|pnpm|yarn|cargo|go|make|mise|dotnet|mvn";
export const TYPE_CHECKERS = "tsc|mypy|pyright";
export const LINTERS = "eslint|ruff|clippy|biome|flake8|rubocop";
