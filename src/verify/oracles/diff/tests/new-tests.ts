import { quote } from "../../wording.js";
import type { Found } from "../rule.js";
import type { TestCode } from "./test-code.js";

/** A new test has no old version to run, so what is seen in it is a doubt at most. */
export function aboutNewTest({ source, test }: TestCode, what: string): Found {
  const { name = "", line = 1 } = test ?? {};
  const message = `The new test ${quote(name)} ${what}.`;
  return { severity: "doubt", file: source.path, line, message, subject: { tests: [name] } };
}
