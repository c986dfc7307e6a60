import { posix } from "node:path";
import { beside, captures, fieldOf, foldersAbove, grammar, USUAL_ROLES, wrongScalar } from "./define.js";
import type { Language } from "./language.js";

function wrongValue(code: string, type: string): string | null {
  const instead = (value: string): string => `(if true { ${value} } else { ${code} })`;
  // With no other value at hand, the empty one would be swapped for itself.
  if (!type || /^(?:\w+::(?:new|default)\(\)|vec!\[\]|Ok\(\(\)\))$/.test(code)) return null;
  if (type === "String" || type.endsWith("str")) return instead('"~".into()');
  if (code === "None") return "Some(Default::default())";
  const [, wrapper, inner = ""] = /^(?:\w+::)*(Option|Result)<([^,>]*)/.exec(type) ?? [];
  const plain = code.startsWith("Err(")
    ? null
    : (wrongScalar("v", inner) ?? (inner === "String" ? 'String::from("~")' : null));
  if (plain) return `({ let r: ${type} = ${code}; r.map(|v| { let _ = &v; ${plain} }) })`;
  return instead(wrapper === "Option" ? "None" : wrapper ? "Ok(Default::default())" : "Default::default()");
}

export const rust: Language = {
  name: "Rust",
  family: "Rust",
  grammars: grammar("rust", "rs"),
  paths: {
    test: /(?:^|[/_])tests?\.rs$/,
    tooling: /(?:^|\/)build\.rs$/,
  },
  imports: {
    // A crate is compiled whole, so its modules and the first name of each path are enough.
    read: (text) => captures(text, /\bmod (\w+);|(?<![\w:])([a-z]\w*)::/g),
    resolve(name, from, { packages }) {
      const crates = packages.filter((crate) =>
        name === "crate" || name === "super"
          ? foldersAbove(from).includes(crate.folder)
          : crate.name === name,
      );
      const modules = [beside(from, name), `${from.slice(0, -".rs".length)}/${name}`];
      return [
        ...crates.flatMap(({ folder }) =>
          ["src/lib.rs", "src/main.rs"].map((root) => posix.join(folder, root)),
        ),
        ...modules.flatMap((module) => [`${module}.rs`, `${module}/mod.rs`]),
      ];
    },
    manifest: {
      file: "Cargo.toml",
      read: (text) => ({ name: captures(text, /^name ?= ?"(.+)"/gm)[0]?.replaceAll("-", "_") ?? "" }),
    },
  },
  syntax: {
    roles: {
      ...USUAL_ROLES,
      function: "function_item closure_expression",
      class: "mod_item struct_item enum_item trait_item",
      variable: "let_declaration const_item static_item",
      import: "use_declaration extern_crate_declaration",
      mark: "attribute_item",
      typing:
        "type_item struct_item enum_item type_arguments type_parameters inner_attribute_item visibility_modifier macro_definition",
      if: "if_expression",
      loop: "for_expression while_expression loop_expression",
      case: "match_arm",
      return: "return_expression",
      jump: "break_expression continue_expression",
      call: "call_expression macro_invocation",
      member: "field_expression",
      binary: "binary_expression range_expression",
      effect: "assignment_expression compound_assignment_expr await_expression try_expression",
      list: "array_expression tuple_expression",
      entry: "field_initializer",
      string: "string_literal raw_string_literal char_literal",
    },
    fields: {
      name: fieldOf("name", "pattern", "field"),
      type: fieldOf("return_type"),
      object: fieldOf("value"),
      arguments: (node) => (node.type === "macro_invocation" ? node.lastNamedChild : null),
    },
  },
  tests: {
    isTest: (_name, marks) => /#\[\s*(?:\w+::)*(?:test|rstest|test_case|quickcheck|\w+_test)\b/.test(marks),
    opener: /^\s*#\[test\]$/,
    inline: /#\[(?:cfg\((?:all\()?|[\w:]{0,40})test\b/,
    assertion: /^(?:\w+::)*(?:\w+_)?assert\w*!/,
    failure: /\bpanic!\(/,
    skip: /#!?\[(?:ignore|should_panic|cfg_attr\(|cfg\((?!test\)))|\bprocess::exit\(0\)/,
    conditionalSkip: /should_panic|cfg(?:_attr)?\((?!any\(\)|all\(test any)/,
    swallow: /\bcatch_unwind\(/,
    examples: {
      line: /^\s*\/\/[/!].*(?:assert|```)/,
      within: /^\s*\/\/[/!]/,
      skip: /```.*(?:ignore|no_run|should_panic|text)/,
    },
  },
  shortcuts: {
    suppression: /#!?\[(?:allow|expect)\(([\w:, ]+|$)/,
    runnerDetection:
      /\bcfg!\((?:not\()?test\)|#\[cfg\(not\(test\)\)\]|\b(?:var|var_os|env!)\("(?:NEXTEST|RUST_TEST|CARGO_TARGET_TMPDIR)|\b(?:env::args|current_exe|thread::current).{0,80}"[-/]*test/,
    equality: "eq",
  },
  settings: {
    files: /(?:^|\/)(?:(?:Cargo|\.?clippy|nextest)\.toml|\.cargo\/config(?:\.toml)?)$/,
    runners: /\b(?:nextest|doctest|autotests|harness)\b/,
    linters: /\bclippy\b/,
    masking: /--no-run\b/,
    lenient: /-A \S+/,
    strict: /-D warnings/,
  },
  mutation: {
    wrongValue: (code, type) => wrongScalar(code, type) ?? wrongValue(code, type),
    remove: (code) => `if false { ${code} }`,
    crash: () => "if true { panic!() }; ",
    trace: (path) => `let _ = ::std::fs::create_dir(${path}); `,
    traceValue: (trace, code) => `{ ${trace}${code} }`,
    crashValue: "panic!()",
    returnsLast: true,
    quiet:
      /^(?:(?:e?print(?:ln)?|dbg|info|warn|error|unreachable|debug_assert\w*)!|drop\(|fn main\(|#\[(?:cfg\((?:all\()?|(?:\w+::)*)test\b)/,
    crashed: /out of bounds|with overflow/,
  },
};
