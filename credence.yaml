# How Credence judges changes to itself. A turn gets the unit tests; `verify` also runs the rest.
verify:
  - { type: command, name: lint, run: npm run lint, kind: lint }
  - { type: command, name: typecheck, run: npm run typecheck, kind: typecheck }
  - { type: command, name: unit tests, run: "vitest run --exclude 'test/**'" }
  - { type: command, name: end-to-end tests, run: vitest run test/, timeoutMs: 1800000 }
hook: { budgetMs: 300000, skip: [end-to-end tests] }
