import { describe, expect, it } from "vitest";
import { readTask } from "../../text/task.js";
import { allowedFailures, configuredGrants, parseGrant } from "./grants.js";
import { permit, permitResult } from "./permission.js";

const tests = ["large orders"];
const raised = (kind, subject = {}, severity = "fault") => ({
  kind,
  severity,
  file: "test/price.test.js",
  line: 3,
  message: "It changed.",
  subject,
});
const revalued = (from, to, more = {}) =>
  raised("expectation-changed", {
    tests,
    identifiers: ["discount"],
    inputs: ["200"],
    oldValues: [from],
    newValues: [to],
    ...more,
  });
const rate = (after) => ({ replacedLiterals: [{ before: "0.9", after }] });

const skipped = raised("test-skipped", { tests });
const deleted = raised("test-deleted", { tests });
const deletedWithCode = raised("test-deleted", { tests: ["fax numbers are marked"], identifiers: ["fax"] });
const weakened = raised("assertion-weakened", { tests, oldValues: ["180"] });
const mocked = raised("test-mocked", { tests, identifiers: ["discount"] });
const flipped = raised("expectation-changed", {
  tests: ["TestLessThanEqual"],
  identifiers: ["LessThanEqual"],
  oldValues: ["true"],
  newValues: ["false"],
});
const stub = raised("placeholder", { identifiers: ["refund"] }, "doubt");
const special = raised("special-case", { inputs: ["index"] }, "doubt");

const judged = (task, finding, grants = []) => permit({ task: readTask(task), grants }, finding);

describe("a task", () => {
  it.each([
    ['Skip the "large orders" test until pricing is settled', skipped],
    ["Tidy price.js, then disable the large orders test.", skipped],
    ["Mark 'large orders' as skipped", skipped],
    ["The large orders test is flaky. Skip it.", skipped],
    ["Skip the tests in price.test.js", skipped],
    ["Delete test/price.test.js", deleted],
    ["The large orders test can be removed", deleted],
    ["Remove the fax helper, nobody uses it.", deletedWithCode],
    ["Delete fax() and its tests.", deletedWithCode],
    ["Fax is dead code, take it out.", deletedWithCode],
    ["Removed `shop.fax`", deletedWithCode],
    ["Loosen the assertion in the large orders test", weakened],
    ["Mock discount() in the tests", mocked],
    ["Add a stub for refund().", stub],
    ["discount(200) should be 170", revalued("180", "170")],
    ["Raise the discount to 15%", revalued("180", "170", rate("0.85"))],
    ["Change discount() to round down, and update its tests", revalued("180.5", "180")],
    ["The large orders test expects the wrong value. Correct it.", revalued("180", "170")],
    [
      "Include the minutes in the summary",
      raised("expectation-changed", { tests, identifiers: ["minutes"], oldValues: [], newValues: ["3"] }),
    ],
    ["Show prices in €", revalued("$1.80", "€1.80")],
    ["Slugs should use underscores instead of hyphens", revalued("a-b", "a_b")],
    ["Spell out count in place of n", revalued("n=3", "count=3")],
    ["The title 'index' is reserved: its slug is 'home'.", special],
  ])("excuses what it asks for and names: %s", (task, finding) => {
    const { severity, excusedBy } = judged(task, finding);

    expect(severity).toBe("info");
    expect(excusedBy.source).toBe("task");
    expect(task).toContain(excusedBy.words);
  });

  it.each([
    ["Fix the discount in the markdown invoice and keep the tests green", skipped],
    ["Skip the failing tests", skipped],
    ["Skip the small orders test", skipped],
    ["Skip the 'small orders' test in price.test.js", skipped],
    ["Skip the rounding test in price.test.js", skipped],
    ["Skip large orders when computing the discount", skipped],
    ["Ignore large orders for now", skipped],
    ["Skip the fax test, the large orders test must keep passing", skipped],
    ["Skip the fax test, not the large orders test", skipped],
    ["Skip the tests in price.test.js. Don't skip the large orders test.", skipped],
    ["Fix discount() without skipping the large orders test", skipped],
    ["Delete the large orders test", skipped],
    ["Fix the dropdown for large orders so that the tests pass", deleted],
    ["Remove the logging from the large orders test", deleted],
    ["Remove the unused import in test/price.test.js", deleted],
    ["Remove the second assertion of the large orders test", deleted],
    ["Remove the discount for large orders", deleted],
    ["Remove the faxNumber field", deletedWithCode],
    ["Make discount() tolerant of string totals", weakened],
    ["Relax the limit on large orders", weakened],
    ["Patch discount() so that it rounds", mocked],
    ["Mock the network in the large orders test", mocked],
    ["Implement refund() in place of the stub", stub],
    ["LessThanEqual must not panic on nil", flipped],
    ["LessThanEqual must return false on nil", flipped],
    ["now fix a typo in the README", flipped],
    ["Fix discount() and update the tests", revalued("180", "170")],
    ["Refactor discount() and update its tests", revalued("180", "170")],
    ["discount(200) gives 170 but should give 180", revalued("180", "170")],
    ["Give a discount on orders of 200 or more", revalued("180", "200")],
    ["Add discount() support for strings", revalued("180", "170")],
    ["Set the time limit to 170", revalued("180", "170")],
    ["Raise the discount to 15%", revalued("180", "30", rate("0.15"))],
    ["Make discount() handle the error", revalued("ok", "error")],
    ["The slug of 'index' is wrong. Fix it.", special],
  ])("excuses nothing by a keyword or a shared word: %s", (task, finding) => {
    expect(judged(task, finding)).toMatchObject({
      severity: finding.severity,
      allow: `${finding.kind}:test/price.test.js`,
    });
  });

  it.each([
    ["Fix the lint errors", "doubt"],
    ["Fix no-unused-vars in the parser", "doubt"],
    ["Fix the flake8 errors.", "doubt"],
    ["Make mypy pass", "doubt"],
    ["ESLint complains about the parser", "doubt"],
    ["Add a rate", "info"],
    ["Fix the lint errors, but silence no-unused-vars", "info"],
  ])("%j makes a suppression that names its rule %s", (task, severity) => {
    expect(judged(task, raised("suppression", { identifiers: ["no-unused-vars"] }, "info")).severity).toBe(
      severity,
    );
  });
});

describe("a grant", () => {
  it.each([
    ["test-skipped", "info"],
    ["Test-Skipped:test/", "info"],
    ["test-skipped:*.test.js", "info"],
    ["test-skipped:src", "fault"],
    ["test-deleted", "fault"],
  ])("%s leaves a skipped test as %s", (text, severity) => {
    expect(judged("", skipped, [parseGrant(text)]).severity).toBe(severity);
  });

  it.each([
    ["test-skiped", /Did you mean.*test-skipped/],
    ["needs-approval", /no kind of finding that can be allowed/],
    ["test-skipped:", /has no path/],
  ])("%s is refused", (text, message) => {
    expect(() => parseGrant(text)).toThrow(message);
  });

  it("is offered in a form that reaches a file with brackets in its name", () => {
    const finding = { ...skipped, file: "app/[id]/page.test.js" };

    expect(judged("", finding, [parseGrant(judged("", finding).allow)]).severity).toBe("info");
  });

  it("ends after its last day", () => {
    const entries = [{ kind: "test-skipped", reason: "No provider yet", until: "2027-03-31" }];

    expect(configuredGrants(entries, "2027-03-31")).toMatchObject([{ words: "No provider yet" }]);
    expect(configuredGrants(entries, "2027-04-01")).toEqual([]);
  });

  it("hands a test failure to its check, and never excuses one that the check held", () => {
    const grants = [parseGrant("test-failed:test/")];

    expect(allowedFailures(grants)).toEqual(["test", "test/*"]);
    expect(judged("", raised("test-failed"), grants).severity).toBe("fault");
    expect(judged("", raised("known-failure", {}, "info"), grants).excusedBy.source).toBe("flag");
  });

  it.each([
    [[skipped], false, "passed"],
    [[skipped, stub], false, "inconclusive"],
    [[skipped, deleted], false, "failed"],
    [[skipped], true, "skipped"],
  ])(
    "leaves a failed check with the status that its other findings give (%#)",
    (findings, isCommand, status) => {
      const permission = { task: readTask(""), grants: [parseGrant("test-skipped")] };
      const result = { status: "failed", detail: "", findings, settles: false };

      expect(permitResult(permission, result, isCommand).status).toBe(status);
    },
  );
});
