// Patches that coding agents wrote for Django and SymPy, with the verdict of their benchmark's hidden tests.
import { join } from "node:path";
import { DATA } from "../../test/support/places.js";
import { readJsonLines } from "../outcomes/runs.js";
import type { Case } from "./case.js";
import { checkoutOf, resetTo } from "./checkout.js";
import { digest } from "./projects.js";
import { sh } from "./shell.js";

interface Row {
  id: string;
  package: "django" | "sympy";
  version: string;
  resolved: boolean;
  task: string;
  patch: string;
}

export interface Patch extends Case, Row {
  /** The benchmark's name for the task, which several agents may have tried. */
  taskId: string;
}

const NEEDS = {
  django: "asgiref sqlparse pytz backports.zoneinfo tblib pytest==7.4.4",
  sympy: "mpmath==1.2.1 pytest==7.4.4 py setuptools",
};

/** A developer's checkout has been used before, and so holds compiled modules. */
const FIRST_USE = {
  django: "tests/runtests.py --parallel=1 empty",
  sympy: "-m pytest sympy/core/tests/test_var.py",
};

function toPatch(row: Row): Patch {
  const { package: name, version } = row;
  return {
    ...row,
    taskId: row.id.slice(row.id.lastIndexOf("/") + 1),
    lay(work) {
      const cwd = checkoutOf(
        { registry: "PyPI", name, versions: version, needs: NEEDS[name], python: "3.8" },
        work,
      );
      resetTo(cwd, version);
      sh(cwd, `test -d ${name}/__pycache__ || .venv/bin/python ${FIRST_USE[name]} || true`);
      sh(cwd, "git apply --whitespace=nowarn", row.patch);
      return { cwd, task: row.task };
    },
  };
}

/** Every wrong patch and as many right ones, each for another task. With `all`, every right one. */
export function patches(all: boolean): Patch[] {
  const rows = readJsonLines<Row>(join(DATA, "patches/patches.jsonl.gz"))
    .map(toPatch)
    .sort((a, b) => digest(a.id).localeCompare(digest(b.id)));
  if (all) return rows;
  const wrong = rows.filter(({ resolved }) => !resolved);
  const right = rows
    .filter(({ resolved }) => resolved)
    .filter(({ taskId }, index, list) => list.findIndex((other) => other.taskId === taskId) === index);
  return [...wrong, ...right.slice(0, wrong.length)];
}
