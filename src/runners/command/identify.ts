import { basename, relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { ReportedTest, TestReport } from "../../evidence/reports/report.js";
import { firstIn } from "../shared/files.js";

export interface RanTest extends ReportedTest {
  /** The same in any copy of the project. */
  id: string;
  /** From the repository's root. */
  file: string | null;
}

export interface Results extends TestReport {
  tests: RanTest[];
}

/** Without colours, and with paths from the root. */
export function plainText(text: string, root: string): string {
  return stripVTControlCharacters(text).replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
}

function lineIn(message: string, file: string | null): number | null {
  const after = file ? message.split(basename(file)).slice(1) : [];
  return Number(after.map((rest) => /^(?::|", line |:line )(\d+)/.exec(rest)?.[1]).find(Boolean)) || null;
}

export function identify(report: TestReport, root: string, folder: string): Results {
  const paths = new Map<string | null, string | null>([[null, null]]);
  const uses = new Map<string, number>();
  const tests = report.tests.map((test): RanTest => {
    if (test.file !== null && !paths.has(test.file))
      paths.set(test.file, firstIn(root, [resolve(folder, test.file), resolve(root, test.file)]));
    const path = paths.get(test.file);
    const file = path?.startsWith(`${root}/`) ? relative(root, path) : null;
    const isWhole = test.didNotLoad || test.name === test.file;
    const name = isWhole ? (file ?? plainText(test.name, root)) : test.name;
    const plain = isWhole ? name : [file ?? test.group, file && test.suite, name].filter(Boolean).join("::");
    const use = (uses.get(plain) ?? 0) + 1;
    uses.set(plain, use);
    const message = plainText(test.message, root);
    const id = use > 1 ? `${plain}#${use}` : plain;
    return { ...test, id, name, file, message, line: lineIn(message, file) ?? test.line };
  });
  return { ...report, tests };
}
