// A wrong value of the right type. A test that checks only for a crash, a type or "not empty" lets it
// through, which a plain `null` would hide. Numbers move far, since a helper's may only be held against a threshold.
import { field, partsOf } from "../../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../../languages/syntax/parse.js";

const SCRIPT = `(function n(v, d) {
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

// It is evaluated apart, because the code around it may have its own `list` or `type`.
const PYTHON = `eval("""(lambda n: lambda v: n(n, v, 0))(lambda n, v, d:
  (not v) if v is None or type(v) is bool
  else v + 101 if type(v).__name__ in ('int', 'float', 'Decimal', 'Fraction')
  else '~' if type(v) is str
  else v if d > 3
  else type(v)(n(n, w, d + 1) for w in v) if type(v) is tuple and v
  else type(v)(n(n, w, d + 1) for w in [*v, next(iter(v), 0)]) if type(v) in (list, set, tuple)
  else {k: n(n, w, d + 1) for k, w in (v or {'~': 0}).items()} if isinstance(v, dict)
  else (lambda c: (vars(c).update(n(n, vars(v), d)), c)[1])(__import__('copy').copy(v))
    if hasattr(type(v), '__dataclass_fields__') and hasattr(v, '__dict__')
  else None)""", {})`.replace(/\n\s*/g, " ");

const NUMERIC =
  /^(?:u?int\d*|float\d*|byte|rune|[iuf](?:\d+|size)|long|short|double|Integer|Long|Double|Float|time\.Duration)$/;

function inGo(code: string, type: string): string {
  const keeping = (value: string): string => `func() ${type} { var _ ${type} = ${code}; return ${value} }()`;
  if (type === "string") return keeping('"~"');
  if (/^\[\]/.test(type)) return `append(make(${type}, 1), ${type}(${code})...)`;
  if (/^map\[/.test(type)) return keeping(`${type}{}`);
  return keeping(type.startsWith("*") ? `new(${type.slice(1)})` : `*new(${type})`);
}

function inRust(code: string, node: SyntaxNode): string {
  const type = node.text;
  const [inner] = partsOf(field(node, "type_arguments"));
  const instead = (value: string): string => `(if true { ${value} } else { ${code} })`;
  if (/^(?:String|&(?:'\w+ )?str)$/.test(type)) return instead('"~".into()');
  if (code === "None") return "Some(Default::default())";
  if (code.startsWith("Err(")) return instead("Ok(Default::default())");
  if (inner && /^(?:\w+::)*(?:Option|Result)</.test(type)) {
    const plain = plainlyWrong("v", inner.text) ?? (inner.text === "String" ? 'String::from("~")' : null);
    if (plain) return `({ let r: ${type} = ${code}; r.map(|v| { let _ = &v; ${plain} }) })`;
    return instead(type.startsWith("Option") ? "None" : "Ok(Default::default())");
  }
  return instead("Default::default()");
}

function inJava(type: string): string {
  if (type === "String") return '"~"';
  const [, kind] = /^(List|Set|Map|Optional)\b/.exec(type) ?? [];
  if (!kind) return "null";
  return kind === "Optional" ? "java.util.Optional.empty()" : `java.util.Collections.empty${kind}()`;
}

function plainlyWrong(code: string, type: string): string | null {
  if (/^bool(?:ean)?$/i.test(type)) return `!(${code})`;
  return NUMERIC.test(type) ? `((${code}) + ${/^f\d/.test(type) ? "101.0" : "101"})` : null;
}

/** Code for a wrong value in place of `code`. Compiled languages need the declared `type`. Null if there is none to give. */
export function wrongValue({ language }: Source, code: string, type: SyntaxNode | null): string | null {
  // A comparator's 1 means the same as any larger number.
  if (/^-?1$/.test(code) && !/^u/.test(type?.text ?? "")) return code === "1" ? "-1" : "1";
  if (language === "python") return `${PYTHON}((${code}))`;
  if (language === "javascript" || language === "typescript") return `${SCRIPT}((${code}), 0)`;
  if (!type) return null;
  const plain = plainlyWrong(code, type.text);
  if (plain) return plain;
  // With no other value at hand, the empty one would be swapped for itself.
  if (
    /^(?:null|nil)$|empty\w*\(\)$|\.of\(\)$|^(?:new \w+<>|\w+::new|\w+::default)\(\)$|^vec!\[\]$|\{\}$|^Ok\(\(\)\)$/.test(
      code,
    )
  )
    return null;
  if (language === "rust") return inRust(code, type);
  return language === "go" ? inGo(code, type.text) : inJava(type.text);
}
