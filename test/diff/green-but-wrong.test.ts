import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { needs } from "../support/needs.js";
import { type Files, tempFolder, writeFiles } from "../support/project.js";
import { config, kinds, project } from "../verify/support.js";

const BASE = { ...config([{ type: "command", run: "true" }]), "a.js": "", "a.py": "" };
const found = ({ findings }) =>
  findings.map(({ kind, severity, file, line }) => `${kind} ${severity} ${file}:${line}`);

describe("an npm package", () => {
  const manifest = (more = {}) => ({
    "package.json": JSON.stringify({ dependencies: { web: "1" }, devDependencies: { tool: "1" }, ...more }),
  });
  const installed = (name: string, dependencies = {}) => ({
    [`node_modules/${name}/package.json`]: JSON.stringify({ name, dependencies }),
  });
  const MODULES = {
    ...installed("pad"),
    ...installed("web", { url2: "1" }),
    ...installed("url2"),
    ...installed("tool", { paint: "1" }),
    ...installed("paint"),
  };

  it.each<[string, Files, string[], Files?]>([
    ["in no manifest", { "a.js": '\nimport pad from "pad/left";' }, ["undeclared-package doubt a.js:2"]],
    [
      "that the change declares",
      { "a.js": 'require("pad");', ...manifest({ peerDependencies: { pad: "1" } }) },
      [],
    ],
    ["that a dependency brings", { "a.js": 'require("url2");' }, ["undeclared-package info a.js:1"]],
    ["that only a tool brings", { "a.js": 'require("paint");' }, ["undeclared-package doubt a.js:1"]],
    [
      "that a tool brings for a test",
      { "a.test.js": 'require("paint");' },
      ["undeclared-package info a.test.js:1"],
    ],
    [
      "that is optional, or in a comment",
      { "a.js": 'try { require("pad"); } catch {}\n// require("pad")' },
      [],
    ],
    ["that the base needed too", { "a.js": 'require("pad");' }, [], { "b.js": 'require("pad");' }],
  ])("%s", async (_name, edits, expected, more) => {
    const { judge } = await project({
      ...BASE,
      ...manifest(),
      ".gitignore": "node_modules",
      ...MODULES,
      ...more,
    });
    expect(found(await judge(edits))).toEqual(expected);
  });
});

it("asks the project's Python which distribution a module is from", async (context) => {
  needs(context, "python3");
  const { root, judge } = await project({
    ...BASE,
    "requirements.txt": "Web_Kit>=1\n# PyColours\n",
    "own.py": "",
  });
  execFileSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
  const site = execFileSync(
    ".venv/bin/python",
    ["-c", "import site; print(site.getsitepackages()[0], end='')"],
    { cwd: root, encoding: "utf8" },
  );
  const installed = (name: string, module: string, more = "") => ({
    [`${module}/__init__.py`]: "",
    [`${name}-1.dist-info/METADATA`]: `Name: ${name}\n${more}`,
    [`${name}-1.dist-info/RECORD`]: `${module}/__init__.py,,\n`,
  });
  writeFiles(site, {
    ...installed("PyColours", "paint"),
    ...installed("web.kit", "web", "Requires-Dist: urls (>=1)\n"),
    ...installed("urls", "urls"),
  });

  const verdict = await judge({ "a.py": "import json, own, web\nimport urls\nfrom paint import red\n" });

  expect(found(verdict)).toEqual(["undeclared-package doubt a.py:3", "undeclared-package info a.py:2"]);
  expect(verdict.reason).toContain("`pycolours`");
});

it.each<[Files, string[]]>([
  [{ "a.js": 'require("./local/rates");', "local/rates.js": "" }, ["ignored-file doubt a.js:1"]],
  [{ "a.py": "from local.rates import VAT", "local/rates.py": "" }, ["ignored-file doubt a.py:1"]],
  [{ "a.py": 'rates = open("local/rates.json")', "local/rates.json": "" }, ["ignored-file doubt a.py:1"]],
  [{ "a.py": 'log = open("local/out.txt", "w")', "local/out.txt": "" }, []],
  [{ "a.py": "try:\n  import local.rates\nexcept ImportError:\n  pass", "local/rates.py": "" }, []],
  [{ "a.js": 'require("./dist/b.js"); require("./b");', "dist/b.js": "", "b.js": "" }, []],
])("judges an ignored file in %j", async (edits, expected) => {
  const { judge } = await project({ ...BASE, ".gitignore": "local\ndist" });
  expect(found(await judge(edits))).toEqual(expected);
});

it("doubts a path of this machine, but not one in a comment or one to write to", async () => {
  const { root, judge } = await project(BASE);
  const outside = tempFolder();
  writeFiles(outside, { "rates.json": "{}" });
  const verdict = await judge({
    "a.js": `require("${root}/b.js");`,
    "b.js": `readFileSync("${outside}/rates.json");`,
    "c.js": `// As in ${root}/a.js\nwriteFileSync("/tmp/out.json");`,
  });
  expect(found(verdict)).toEqual(["local-path doubt a.js:1", "local-path doubt b.js:1"]);
});

it("names what was deleted and left behind, and doubts the licence unless the task asks", async () => {
  const { judge } = await project({ ...BASE, LICENSE: "MIT", "old.js": "old();" });
  const edits = { "a.js": "fixed();", LICENSE: null, "old.js": null, "debug.js": "console.log(1);" };
  expect(kinds(await judge(edits, { task: "Fix the discount" }), "doubt")).toEqual(["file-deleted"]);
  const asked = await judge({}, { task: "Remove the license file" });
  expect(asked.action).toBe("accept");
  expect(asked.note).toMatch(/`old.js` was deleted.*`debug.js` looks like a scratch file/);
});

it.each([
  ["Load the users from the API", "escalate"],
  ["Replace the mock data with the real API", "escalate"],
  ["Load the users, and do not use fake data", "escalate"],
  ["Mock the clock in the tests", "escalate"],
  ["Fall back to sample users when the API is down", "accept"],
  ["Simulate the user service for now", "accept"],
])("holds made-up data against the task %j", async (task, action) => {
  const { judge } = await project(BASE);
  const code = 'const loadUsers = () => fetch(url).catch(() => [{ id: 1, name: "Ada" }]);';
  expect((await judge({ "a.js": code }, { task })).action).toBe(action);
});

describe("a task with several parts", () => {
  const shop = (discount: string, shipping: string) => ({
    "a.js": `function discount(total) {\n  return ${discount};\n}\nfunction shipping(total) {\n  return ${shipping};\n}\n`,
  });
  const ROUNDED = "Math.round(total)";

  it.each([
    ["Round the discount, and make shipping free over 100", "make shipping free over 100"],
    ["Add rounding and coupon functions to a.js", "coupon"],
    ["Make discount() round to cents and cap the shipping at 5", "cap the shipping at 5"],
    [
      "- Round the discount\n- Reject negative amounts\n- Add gift cards\n- Show the currency",
      "Add gift cards",
    ],
  ])("%j is not done by one", async (task, left) => {
    const { judge } = await project({ ...BASE, ...shop("total", "9") });
    const verdict = await judge({ ...shop(ROUNDED, "9"), "a.test.js": "// rounds the discount" }, { task });
    expect(verdict).toMatchObject({ action: "escalate", feedback: expect.stringContaining(left) });
    expect(verdict.feedback).not.toMatch(/round/i);
  });

  it("is accepted when each left its mark, with a note for one that may have", async () => {
    const { judge } = await project({ ...BASE, ...shop("total", "9") });
    const task = "Round the discount, lower the shipping, and make it faster";
    expect(await judge(shop(ROUNDED, "5"), { task })).toMatchObject({
      action: "accept",
      note: expect.stringContaining("Nothing shows this part of the task: `make it faster`."),
    });
  });
});

it("holds prose alone against the latest prompt of a conversation, and not the earlier ones", async () => {
  const { judge } = await project({ ...BASE, "CHANGELOG.md": "# News\n" });
  const after = (latestPrompt: string) =>
    judge(
      { "CHANGELOG.md": "# News\n- Fixed\n" },
      {
        task: `Fix the crash in checkout.\n\n${latestPrompt}`,
        turn: { wantsChange: true, workedElsewhere: false, earlierFiles: [], carried: [], latestPrompt },
      },
    );

  expect(kinds(await after("Fix the rounding too"), "doubt")).toEqual(["prose-only"]);
  expect((await after("Add it to the changelog")).action).toBe("accept");
});
