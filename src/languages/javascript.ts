import { posix } from "node:path";
import { beside, captures, fieldOf, grammar, USUAL_ROLES } from "./define.js";
import type { Language, ProjectFiles } from "./language.js";
import { javascriptProbing } from "./probing/javascript.js";

const ENDINGS = ["js", "ts", "tsx", "jsx", "mjs", "mts", "cjs", "cts", "json", "vue", "svelte"];

/** TypeScript imports `a.ts` as `a.js`, and a manifest names `dist/a.js` for `src/a.ts`. */
function spellings(path: string): string[] {
  const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
  const stems = [stem, posix.join(path, "index"), stem.replace(/(^|\/)(?:dist|lib|build|out)\//, "$1src/")];
  return [path, ...stems.flatMap((each) => ENDINGS.map((ending) => `${each}.${ending}`))];
}

function filesAt(path: string, project: ProjectFiles): string[] {
  if (project.has(path)) return [path];
  const entries = project.packages.find(({ folder }) => folder === path)?.entries ?? [];
  return [path, ...entries.map((entry) => posix.join(path, entry))].flatMap(spellings);
}

const MODIFIER = String.raw`\s*(?:\??\.\s*|\[["'])(?:skip|only|todo|each|for|concurrent|sequential|serial|parallel|shuffle|fail|fixme|runIf|if|ignore|prop)`;

/** As in `it`, `it.skip`, `it.each(rows)` and `(onLinux ? it : it.skip)`. A bare `it.each` declares nothing yet. */
function declaring(names: string): RegExp {
  return new RegExp(
    String.raw`^(?:\([^?]{0,200}\?\s*|\()?(?:${names})(?:${MODIFIER}[^]*|\s*:[^]*)?$(?<!\.(?:each|for|\w*[iI]f|prop))`,
  );
}

const FS = 'globalThis.process.getBuiltinModule("fs")';
const WRONG_VALUE = `(function n(v, d) {
  if (typeof v === "number") return v + 101 === v || v !== v ? 0 : v + 101;
  if (typeof v === "bigint") return v + BigInt(101);
  if (typeof v === "string") return "~";
  if (typeof v === "boolean" || v == null) return !v;
  if (d > 3 || (d > 0 && typeof v === "function")) return v;
  if (typeof v.then === "function") return v.then((w) => n(w, d));
  if (Array.isArray(v)) return [...v, v[0]].map((w) => n(w, d + 1));
  if (v instanceof Set) return new Set(n([...v], d));
  if (v instanceof Map) return new Map([...v].map(([k, w]) => [k, n(w, d + 1)]).concat([["~", 1]]));
  if (v instanceof Date) return new Date(+v + 90061001);
  const fields = Object.entries(v).map(([k, w]) => [k, n(w, d + 1)]);
  if (typeof v !== "object" || v.$$typeof || fields.length === 0) return null;
  return Object.assign(Object.create(Object.getPrototypeOf(v)), Object.fromEntries(fields));
})`.replace(/\n\s*/g, " ");

export const javascript: Language = {
  name: "JavaScript",
  family: "JavaScript",
  grammars: grammar("javascript", "js", "jsx", "mjs", "cjs"),
  paths: {
    test: /(?:^|[/._-])(?:test|spec|cy|test-d)\.\w+$|(?:^|\/)(?:(?:tests|setupTests|(?:jest|vitest|tests?)[.-]setup)\.\w+|test[-_][^/]*\.[cm]?js)$/i,
    autoloaded: /(?:^|\/)__mocks__\//,
    tooling: /\.(?:d|config|conf|stories|bench)\.\w+$|(?:^|\/)\.\w+rc\.\w+$/,
    generated:
      /(?:^|\/)(?:node_modules\/|\.yarn\/|package-lock\.json$|pnpm-lock\.yaml$)|\.(?:min\.js|min\.css|map)$/,
  },
  imports: {
    read: (text) =>
      captures(
        text,
        /\b(?:from|import|require(?:Actual|\.resolve)?|importActual|mock)\s?\(?\s{0,40}["'`]([^"'`\s]{1,300})["'`]/g,
      ),
    resolve(specifier, from, project) {
      if (specifier.startsWith(".")) return filesAt(beside(from, specifier), project);
      const own = project.packages.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
      if (own)
        return [".", "src"].flatMap((inner) =>
          filesAt(posix.join(own.folder, inner, specifier.slice(own.name.length), "."), project),
        );
      // An alias such as `@/a/b` or `src/a/b` stands for some folder of the project.
      const rest = specifier.includes("/") ? specifier.replace(/^[@~#$][\w-]*\//, "") : "";
      return rest ? spellings(rest).flatMap(project.endingIn) : [];
    },
    manifest: {
      file: "package.json",
      read(text) {
        const { name, main, module, source, exports } = JSON.parse(text);
        const named = JSON.stringify([main, module, source, exports?.["."] ?? exports]);
        return { name: String(name), entries: [...captures(named, /"([^"]+\.\w+)"/g), "src/index"] };
      },
    },
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function:
        "function_declaration generator_function_declaration function_expression generator_function arrow_function method_definition",
      variable: "variable_declarator assignment_expression field_definition",
      import: "import_statement",
      mark: "decorator",
      typing: "export_clause empty_statement",
      block: "statement_block",
      loop: `${USUAL_ROLES.loop} for_in_statement`,
      case: "switch_case switch_default",
      call: "call_expression new_expression",
      member: "member_expression",
      effect: `${USUAL_ROLES.effect} augmented_assignment_expression await_expression yield_expression`,
      parentheses: "parenthesized_expression formal_parameters",
      list: "array",
      string: "string template_string regex jsx_text",
      interpolation: "template_substitution",
    },
    fields: {
      name: fieldOf("name", "left", "key", "property"),
      value: fieldOf("right"),
      parameters: fieldOf("parameter"),
    },
  },
  tests: {
    calls: {
      test: declaring(String.raw`[xf]?(?:it|test|specify)|(?:t|tap|Deno|QUnit)\.test`),
      suite: declaring(String.raw`[xf]?(?:describe|context|suite)|test\.describe`),
    },
    opener: /^\s*(?:it|test)\(["'`]/,
    ofCommand({ title, line, root }, like) {
      const isModule = /^import /m.test(like);
      const take = (name: string, from: string): string =>
        isModule ? `import { ${name} } from "${from}";\n` : `const { ${name} } = require("${from}");\n`;
      const runner = /["'](node:test|vitest|bun:test|@jest\/globals)["']/.exec(like)?.[1];
      // Jest turns imports into CommonJS, which has no `import.meta`.
      const hasMeta = isModule && /^(node|vitest|bun)/.test(runner ?? "");
      const cwd = hasMeta
        ? `new URL("${root}/", import.meta.url)`
        : isModule
          ? '"."'
          : `__dirname + "/${root}"`;
      const head = take("execSync", "node:child_process") + (runner ? take("it", runner) : "");
      return `${head}\nit(${JSON.stringify(title)}, () => {\n  execSync(${JSON.stringify(line)}, { cwd: ${cwd} });\n});\n`;
    },
    assertion:
      /^(?:\w+\.)?(?:assert|expect|should|strict)\s*\.(?!any|\w+Containing|extend)|^(?:t\.)?(?:(?:not)?(?:deep)?(?:strict)?equals?|ok|throws(?:Async)?|rejects)\s*\(|^t\.(?:is|not|true|false|truthy|falsy|same|like|match|regex|snapshot|fail)\s*\(|^.*\.should\./i,
    failure: /throw new /,
    skip: /\b(?:it|test|describe|suite|context|specify|t|this|ctx)(?:\.\w+)?\.(?:skip|todo|failing|fails|fixme|skipIf|runIf)\b|^x(?:it|test|describe|context|specify)\b|\b(?:skip|todo|fails):(?!false)|(?<![.\w])(?:skip|pending)\(|\bprocess\.exit(?:\(0?\)|Code=0)/,
    conditionalSkip:
      /^[\w.]*(?:skipIf|runIf|todo\b(?!:)|exit|(?:skip|todo):(?!true|""))|^(?:skip\(|pending|fails:)/,
    focus:
      /\b(?:it|test|describe|suite|context|specify)(?:\.\w+)?\.only\b|^f(?:it|describe)\b|^\{.{0,80}\bonly:true/,
    mock: /\b(?:jest|vi|sinon|mock)\.(?:mock|doMock|spyOn|stub|replace|method|module|unstable_mockModule)\(|\.mock(?:Return|Resolved|Implementation)\w*\(|require\.cache/,
    swallow: /\b(?:setTimeout|setImmediate|nextTick|catch)\(/,
  },
  shortcuts: {
    suppression:
      /\/[/*]+ ?(?:(@ts-expect-error)(?=.{8})|@ts-(?:ignore|nocheck|expect-error)|(?:(?:eslint|oxlint)-disable|(?:biome|deno-lint)-ignore|tslint:disable)[\w-]*(?:[ :](\w[\w/-]*|@[\w/-]+))?|eslint ([\w/@-]+): ?["']?(?:off|0)|(istanbul|[cv]8) ignore)/,
    runnerDetection:
      /\benv\W{1,2}(?:JEST_WORKER_ID|VITEST|NODE_TEST_|MOCHA_|AVA_PATH)\w*|\b(?:NODE_ENV|lifecycle_event)\b.{0,8}["']test["']|\btypeof (?:global\w*\.)?(?:jest|vi|describe|it|test|expect) ?[!=]=|\bglobal\w*\.(?:jest|describe|expect|it|__vitest\w+)\b(?! ?=[^=])|(?:\.argv|execArgv|\.stack|require\.main)\b.{0,80}(?:jest|vitest|mocha|["'][-./]+test)|\bassert\.\w+ = /,
    equality: "equals",
  },
  settings: {
    files:
      /(?:^|\/)(?:(?:package|deno|turbo|nx|biome|\.oxlintrc|[tj]sconfig(?:\.[\w.-]+)?)\.jsonc?|(?:jest|vitest|vite|ava|playwright|cypress|karma|eslint|nyc)\.(?:[\w-]+\.)?(?:config|conf|workspace)\.\w+|\.(?:mocharc|eslintrc|nycrc|c8rc|taprc|eslintignore|npmrc)(?:\.\w+)?|bunfig\.toml|pnpm-workspace\.yaml)$/,
    runners:
      /\b(?:jest|vitest|mocha(?:rc)?|ava|tap(?:e|rc)?|uvu|jasmine|playwright|cypress|karma|bunfig|nyc(?:rc)?|c8(?:rc)?)\b/,
    linters: /\b(?:tsc|tsd|[tj]sconfig|eslint\w*|biome|oxlint\w*|xo|standard)\b/,
    masking: /dangerouslyIgnoreUnhandledErrors=true|--listTests|^node -[ep] .{0,40}$/,
    lenient:
      /(?:noCheck|\.suppress\w+)=true|\.(?:strict|noImplicit)\w+=false|--(?:max-warnings[= ](?!0)\S+|noCheck|quiet|rule \S+)/,
    strict:
      /\.(?:no(?:Implicit|Unused|Unchecked|Fallthrough)\w+|checkJs|recommended)=true|--(?:max-warnings[= ]0|error-on-warnings|check-coverage)/,
  },
  mutation: {
    nothing: "undefined",
    wrongValue: (code) => `${WRONG_VALUE}((${code}), 0)`,
    remove: () => "{}",
    crash: () => "if (true) throw new Error(); ",
    // It works in either kind of module, and only the first time costs anything. Tests seldom mock
    // `copyFileSync`, but Bun's cannot read a device.
    trace: (path) =>
      `void (globalThis.process[${path}] ||= [globalThis.Bun ? ${FS}.appendFileSync(${path}, "") : ${FS}.copyFileSync("/dev/null", ${path})]); `,
    traceValue: (trace, code) => `(${trace.slice(0, -2)}, ${code})`,
    crashValue: "(() => { throw new Error() })()",
    quiet:
      /^(?:console\.|require\(["'][^()]*\)$|process\.stderr\.write|module\.exports = \{[\w\s,:$]*\}$|this\.name = ["']|Object\.setPrototypeOf|Error\.captureStackTrace|clear(?:Timeout|Interval)\(|.*\.unref\(\)$|require\.main\s*===?\s*module|import\.meta\.(?:main|vitest|url.*argv)|process\.argv.*import\.meta\.url)/,
    crashed: /\b(?:Type|Reference|Range)Error\b|Cannot read prop|is not (?:a function|defined|iterable)/,
  },
  probing: javascriptProbing,
};
