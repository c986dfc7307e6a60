import { ancestorsOf, field, partsOf } from "./nodes.js";
import type { SyntaxNode } from "./parse.js";

/** A place where code picks a result by a value: an `if`, a ternary, a `case` or an entry of a table. */
export interface Branch {
  form: "condition" | "case" | "entry";
  node: SyntaxNode;
  when: SyntaxNode[];
  result: SyntaxNode[];
  /** What a `case` is compared with. */
  subject: SyntaxNode | null;
}

type Split = (
  node: SyntaxNode,
) => [when: (SyntaxNode | null | undefined)[], result: (SyntaxNode | null | undefined)[]];

const byFields: Split = (node) => [[field(node, "condition")], [field(node, "consequence")]];
const headAndRest: Split = (node) => [partsOf(node).slice(0, 1), partsOf(node).slice(1)];
const restAndLast: Split = (node) => [partsOf(node).slice(0, -1), partsOf(node).slice(-1)];
const pythonTernary: Split = (node) => [[partsOf(node)[1]], [partsOf(node)[0]]];

const FORMS: Record<string, [Branch["form"], Split]> = {
  if_statement: ["condition", byFields],
  if_expression: ["condition", byFields],
  elif_clause: ["condition", byFields],
  ternary_expression: ["condition", byFields],
  conditional_expression: ["condition", pythonTernary],
  switch_case: ["case", headAndRest],
  expression_case: ["case", headAndRest],
  switch_rule: ["case", headAndRest],
  switch_block_statement_group: ["case", headAndRest],
  case_clause: ["case", restAndLast],
  match_arm: ["case", restAndLast],
  pair: ["entry", headAndRest],
  keyed_element: ["entry", headAndRest],
};

const present = (nodes: (SyntaxNode | null | undefined)[]): SyntaxNode[] =>
  nodes.flatMap((node) => node ?? []);

/** `Map.of(k, v, k, v)`, `map.put(k, v)`, `[[k, v]]` and `[(k, v)]`. */
function listedEntries(node: SyntaxNode): Branch[] {
  const isCall = node.type.startsWith("argument");
  const { parent } = node;
  const isEntry = isCall
    ? /(?:Map\.of|\.entry|\.put|\.insert|\.set)$/.test(
        parent?.text.slice(0, node.startIndex - parent.startIndex) ?? "",
      )
    : /^(?:array|list)/.test(parent?.type ?? "") && node.namedChildCount === 2;
  const parts = isEntry ? partsOf(node) : [];
  return parts.flatMap((key, index) =>
    index % 2 === 0
      ? [{ form: "entry", node: key, when: [key], result: present([parts[index + 1]]), subject: null }]
      : [],
  );
}

export function branchesOf(root: SyntaxNode): Branch[] {
  const listed = ["argument_list", "arguments", "array", "tuple", "tuple_expression"];
  return root.descendantsOfType([...Object.keys(FORMS), ...listed]).flatMap((node) => {
    const known = FORMS[node.type];
    if (!known) return listedEntries(node);
    const [form, split] = known;
    const [when, result] = split(node);
    const choice =
      form === "case"
        ? ancestorsOf(node).find((outer) => /(?:switch|match)_(?:statement|expression)$/.test(outer.type))
        : null;
    const subject = field(choice, "value") ?? field(choice, "condition") ?? field(choice, "subject");
    return [{ form, node, when: present(when), result: present(result), subject }];
  });
}
