import { expect, it } from "vitest";
import { parseCommandLine } from "../../evidence/shell.js";
import { changesOf } from "./changes.js";
import { roleOf } from "./commands.js";

it.each([
  ["python -m pytest -q tests/", "tests"],
  ["uv run pytest -p no:cacheprovider", "tests"],
  ["go test ./...", "tests"],
  ["npx vitest run", "tests"],
  ["node --test", "tests"],
  ["mise run test:ci", "tests"],
  ["go test -tags integration -timeout 5m ./...", "tests"],
  ["mise exec -- go test ./...", "tests"],
  ["docker compose exec -T web pytest", "tests"],
  ["docker run --rm img sh -c 'cd /app && npm test'", "tests"],
  ["docker run img sh -c 'npm test || true'", undefined],
  ["./gate", "tests"],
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
  const role = parseCommandLine(line)
    .map((part) => roleOf(part, [{ run: "./gate", kind: "tests" }]))
    .find(Boolean);
  expect(role && `${role.subset ? "some " : ""}${role.kind}`).toBe(expected);
});

it.each([
  ["sed -i 's/a/b/' a.py", ["a.py"]],
  ["cat > a.py <<EOF\nx\nEOF", ["a.py"]],
  ["git mv a.ts b.ts", ["a.ts", "b.ts"]],
  ["npx prettier --write . && gofmt -w . && git merge-base a b && git restore --staged a.py", []],
  ["ruff check --fix", [null]],
  ["git apply fix.patch", [null]],
  ["sed -n 1,5p a.py; git checkout -b topic; npm test > out", []],
])("finds what %j changes", (line, paths) => {
  expect(
    parseCommandLine(line)
      .flatMap(changesOf)
      .map(({ path }) => path),
  ).toEqual(paths);
});
