// The time to a verdict, beside the whole suite and beside the runner's own way to select. --only=REGEX picks projects.
import { join } from "node:path";
import { markdownTable, quantile } from "./measure.js";
import { checkoutOf, resetTo } from "./real/checkout.js";
import { judgeAll, saved } from "./real/judge.js";
import { OPTIONS } from "./real/options.js";
import { digest } from "./real/projects.js";
import type { Project } from "./real/registries.js";
import { CACHE, sh, slug } from "./real/shell.js";
import { type Timing, timed } from "./real/timed.js";

interface Suite extends Project {
  /** The source files that a change may be taken from. */
  sources: RegExp;
  /** Gives the package what the project's repository has for running its tests. */
  prepare?: string;
  whole: string;
  peer?: { name: string; prime?: string; run(file: string): string };
}

const CHANGES = 3;
const HOURS = 3600;
const PYTEST = ".venv/bin/python -m pytest -q";
const SUITES: Suite[] = [
  {
    registry: "PyPI",
    name: "django",
    versions: "4.1 4.1.1",
    needs: "asgiref sqlparse tblib",
    sources: /^django\/(?!__init__).*\.py$/,
    whole: ".venv/bin/python tests/runtests.py --noinput",
  },
  {
    registry: "PyPI",
    name: "networkx",
    versions: "3.2 3.2.1",
    needs: "pytest==8.3.5 pytest-testmon==2.1.3",
    sources: /^networkx\/(algorithms|classes|generators)\/(?!.*tests\/).*\.py$/,
    // Its conftest.py looks up an entry point, which an install would have registered.
    prepare: `info=$(echo .venv/lib/*/site-packages)/loopback-0.dist-info && mkdir -p $info
      printf 'Name: loopback\\nVersion: 0\\n' > $info/METADATA
      printf '[networkx.backends]\\nnx-loopback = networkx.classes.tests.dispatch_interface:dispatcher\\n' > $info/entry_points.txt`,
    whole: `${PYTEST} networkx`,
    peer: {
      name: "pytest-testmon",
      prime: `${PYTEST} --testmon networkx; cp .testmondata .git/testmondata`,
      run: () => `cp .git/testmondata .testmondata; ${PYTEST} --testmon networkx`,
    },
  },
  {
    registry: "npm",
    name: "zod",
    versions: "4.1.11 4.1.12",
    needs: "vitest@3.2.4 recheck@4.5.0 @web-std/file@3.0.3 @seriousme/openapi-schema-validator@2.5.0",
    sources: /^src\/(?!.*(tests\/|benchmarks\/|index)).*\.ts$/,
    prepare: `npm pkg delete scripts && npm pkg set scripts.test="vitest run"
      echo 'const resolve = { conditions: ["@zod/source"] };
      export default { resolve, ssr: { resolve }, test: { include: ["src/**/*.test.ts"] } };' > vitest.config.mjs`,
    whole: "node_modules/.bin/vitest run",
    peer: { name: "`vitest related`", run: (file) => `node_modules/.bin/vitest related --run ${file}` },
  },
];

function cell(timings: readonly (Timing | undefined)[]): string {
  const known = timings.filter((timing) => timing !== undefined);
  const median = (field: keyof Timing): string =>
    quantile(
      known.map((each) => each[field]),
      0.5,
    ).toFixed(0);
  return known.length === 0
    ? ""
    : `${median("seconds")} s; CPU ${median("cpuSeconds")} s; load ${median("load")}`;
}

function row(suite: Suite): string[] {
  const { name, versions, prepare = "", peer } = suite;
  const [before = "", after = ""] = versions.split(" ");
  const cwd = checkoutOf(suite, OPTIONS.work);
  const lay = (file?: string): void => {
    resetTo(cwd, before);
    sh(cwd, prepare);
    sh(cwd, "echo '.testmondata*' >> .git/info/exclude; git add -A; git commit -q --allow-empty -m base");
    if (file) sh(cwd, `git show v${after}:${file} > ${file}`);
  };
  const time = (key: string, script: string, file?: string): Timing | undefined =>
    saved(
      join(CACHE, "selection", slug(`${name} ${key}.json`)),
      () => {
        lay(file);
        const { stdout, stderr, timedOut, ...timing } = timed(cwd, ["bash", "-c", script], 4 * HOURS);
        if (!/\d+ passed|^Ran \d+ tests/m.test(stdout + stderr))
          throw new Error(`${script} passed no test: ${(stdout + stderr).slice(-400)}`);
        return { ...timing, end: (stdout || stderr).slice(-400) };
      },
      ({ load }) => load > OPTIONS.maxLoad,
    );
  const changed = sh(cwd, `git diff --name-only --diff-filter=M v${before} v${after}`)
    .split("\n")
    .filter((path) => suite.sources.test(path))
    .sort((a, b) => digest(a).localeCompare(digest(b)))
    .slice(0, CHANGES);
  const whole = time("whole", suite.whole);
  const primed = peer?.prime ? time("prime", peer.prime) : undefined;
  const peers = changed.map((file) => peer && time(file, peer.run(file), file));
  const ours = judgeAll(
    changed.map((file) => ({
      id: `${name} ${file}`,
      lay() {
        lay(file);
        return { cwd, task: `Update ${file}` };
      },
    })),
  );
  const ratio =
    whole &&
    whole.seconds /
      quantile(
        ours.map(({ seconds }) => seconds),
        0.5,
      );
  return [
    `${name} ${before}`,
    cell([whole]),
    cell(ours),
    ratio ? `${ratio.toFixed(1)}×` : "",
    peer ? `${peer.name}: ${cell(peers)}` : "",
    cell([primed]),
  ];
}

export default async function measure(): Promise<string> {
  return `## The time to a verdict

${markdownTable(
  ["Project", "Whole suite", "`verify`", "Faster by", "The runner's own selection", "Its first run"],
  SUITES.filter(({ name }) => OPTIONS.only.test(name)).map(row),
)}

Medians over up to ${CHANGES} changes, each one source file as it stands in the next release. \`verify\` starts with an empty state folder, and its time includes the diff check; pytest-testmon must first run the whole suite under coverage. The target is 10× where the whole suite takes over two minutes. The others run every test that the change reaches, while \`verify\` runs the nearest that fit its budget.`;
}
