// The manual's examples are run or parsed here, so that it cannot drift from the product.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../src/cli/command-table.js";
import { createProgram } from "../../src/cli/program.js";
import { parseConfig } from "../../src/platform/config/config.js";
import { runProcess } from "../../src/platform/process.js";
import { createRepo, credence, ROOT, writeFiles } from "../support/project.js";

const program = await createProgram(Object.keys(COMMANDS));
const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const everyCommand = (command) => [command, ...command.commands.flatMap(everyCommand)];

const anchorsOf = (page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** What is wrong with a command line: a command or a flag that does not exist. */
function faultsOf(line) {
  const words = line
    .replace(/"[^"]*"|'[^']*'/g, "TEXT")
    .split(/ [#|>&]/)[0]
    .split(/[\s[\]]+/)
    .slice(1)
    .filter(Boolean);
  let command = program;
  const flags = new Set(["--help", "--json", "--version"]);
  return words.flatMap((word) => {
    const child = command.commands.find((candidate) =>
      [candidate.name(), ...candidate.aliases()].includes(word),
    );
    if (command === program && !child && /^[a-z-]+$/.test(word) && !flags.has(word))
      return `${line}: no command ${word}`;
    command = child ?? command;
    const fallback = command.commands.find((candidate) => candidate.name() === command._defaultCommandName);
    for (const option of [...command.options, ...(fallback?.options ?? [])]) flags.add(option.long);
    const flag = /^--[a-z-]+/.exec(word)?.[0];
    return flag && !flags.has(flag) ? `${line}: no flag ${flag}` : [];
  });
}

describe.each(pages)("%s", (page) => {
  const text = readFileSync(join(ROOT, page), "utf8");
  const blocks = (language) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);

  it("names only commands, flags and pages that exist", () => {
    const lines = [
      ...blocks("(?:sh|bash|console)")
        .join("")
        .matchAll(/^(?:\$ )?(credence .*)/gm),
      ...text.matchAll(/`(credence [^`\n]+)`/g),
    ];
    const links = [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map((match) => match[1]);
    const broken = links.filter((link) => !existsSync(join(ROOT, dirname(page), link)));
    const lost = [...text.matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)]
      .filter(([, file, anchor]) => !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor))
      .map(([link]) => link);
    expect([...lines.flatMap((match) => faultsOf(match[1])), ...broken, ...lost]).toEqual([]);
  });

  const yaml = blocks("yaml").filter((block) => !/^(?:on|jobs|- uses):/m.test(block));
  const isChart = (block) => /^structure:/m.test(block);

  it.each(
    yaml.filter((block) => /^(?:# credence\.yaml|verify:|model:|require:)/.test(block) && !isChart(block)),
  )("has a valid configuration %#", (block) => {
    expect(() => parseConfig(block)).not.toThrow();
  });

  it.each(yaml.filter((block) => isChart(block) && /^workflow:/m.test(block)))(
    "has a valid chart %#",
    async (block) => {
      const result = await credence(["run", "chart.yaml", "--validate"], {
        cwd: createRepo({ "chart.yaml": block }),
      });
      expect(result.code, result.stderr).toBe(0);
    },
  );

  // A comment after a console.log is what that line prints.
  it.each(blocks("js").filter((block) => /console\.log.*; \/\/ /.test(block)))(
    "has a program that prints what it says %#",
    async (block) => {
      const cwd = createRepo({ ".gitignore": "node_modules\nexample.mjs\n" });
      mkdirSync(join(cwd, "node_modules"));
      symlinkSync(ROOT, join(cwd, "node_modules/credence"));
      writeFiles(cwd, { "example.mjs": block });
      const { stdout, stderr } = await runProcess([process.execPath, "example.mjs"], {
        cwd,
        timeoutMs: 120_000,
      });
      expect(stdout.trimEnd().split("\n"), stderr).toEqual(
        [...block.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => match[1]),
      );
    },
  );
});

it("lists every page in the README", () => {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  expect(pages.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});

it("gives examples that exist in every --help", () => {
  const faults = everyCommand(program).flatMap((command) => {
    const parts = [];
    command.configureOutput({ writeOut: (text) => parts.push(text) }).outputHelp();
    const examples = parts
      .join("")
      .split("Examples:")[1]
      ?.match(/(?<!mcp add )credence .*/g);
    return examples
      ? examples.flatMap(faultsOf)
      : `${command.parent?.name()} ${command.name()} has no example`;
  });
  expect(faults).toEqual([]);
});
