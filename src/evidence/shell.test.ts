import { expect, it } from "vitest";
import { parseCommandLine } from "./shell.js";
import { changesOf, checkRoleOf } from "./shell-roles.js";

it.each([
  ["npm test", false],
  ["cd app && CI=1 timeout 60 npm test 2>&1", false],
  ["npm test && echo ok", false],
  ["set -o pipefail; npm test | tail", false],
  ["set -e\nnpm test\necho ok", false],
  ["npm test || exit 1", false],
  ["/bin/bash -lc 'npm test'", false],
  ["npm test | tail -1", true],
  ["npm test || true", true],
  ["npm test; echo done", true],
  ["npm test &", true],
  ["! npm test", true],
  ["true || npm test", true],
  ["(npm test) | tee log", true],
  ["sh -c 'npm test' | head", true],
  ["if npm test; then echo ok; fi", true],
])("in %j the status is hidden: %s", (line, masked) => {
  expect(parseCommandLine(line).find(checkRoleOf)).toMatchObject({ argv: ["npm", "test"], masked });
});

it.each([
  ["python -m pytest -q tests/", "tests"],
  ["uv run pytest -p no:cacheprovider", "tests"],
  ["go test ./...", "tests"],
  ["npx vitest run", "tests"],
  ["node --test", "tests"],
  ["./gradlew test", "tests"],
  ["pytest tests/test_a.py", "some tests"],
  ["pytest -k parser", "some tests"],
  ["npm test -- a.test.ts", "some tests"],
  ["npm run test:unit", "some tests"],
  ["cargo test parser", "some tests"],
  ["mvn test -Dtest=ATest", "some tests"],
  ["pnpm run build", "build"],
  ["npx tsc --noEmit", "build"],
  ["cargo clippy", "lint"],
  ["echo npm test", undefined],
  ["cat test_a.py", undefined],
  ["pip install pytest", undefined],
  ["pytest --collect-only", undefined],
  ["cat <<EOF\nnpm test\nEOF", undefined],
])("takes %j as %s", (line, expected) => {
  const role = parseCommandLine(line).map(checkRoleOf).find(Boolean);
  expect(role && `${role.subset ? "some " : ""}${role.kind}`).toBe(expected);
});

it.each([
  ["sed -i 's/a/b/' a.py", ["a.py"]],
  ["cat > a.py <<EOF\nx\nEOF", ["a.py"]],
  ["git mv a.ts b.ts", ["a.ts", "b.ts"]],
  ["git apply fix.patch", [null]],
  ["sed -n 1,5p a.py; git checkout -b topic; npm test > out", []],
])("finds what %j changes", (line, paths) => {
  expect(
    parseCommandLine(line)
      .flatMap(changesOf)
      .map(({ path }) => path),
  ).toEqual(paths);
});
