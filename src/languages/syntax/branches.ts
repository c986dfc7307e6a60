import type { SyntaxNode } from "../language.js";
import { field, find, is, partsOf, sidesOf } from "./nodes.js";

/** A place where code picks a result by a value: an `if`, a ternary, a `case` or an entry of a table. */
export interface Branch {
  form: "condition" | "case" | "entry";
  node: SyntaxNode;
  when: SyntaxNode[];
  result: SyntaxNode[];
}

export function branchesOf(root: SyntaxNode): Branch[] {
  return find(root, "if", "ternary", "case", "entry", "list").flatMap((node): Branch[] => {
    if (is(node, "if", "ternary")) {
      const [when, result] = [field(node, "condition"), field(node, "consequence")];
      return when && result ? [{ form: "condition", node, when: [when], result: [result] }] : [];
    }
    // A list counts as an entry where it is a pair in a list of pairs.
    if (is(node, "list") && !(partsOf(node).length === 2 && is(node.parent, "list"))) return [];
    const [when, result] = sidesOf(node);
    return [{ form: is(node, "case") ? "case" : "entry", node, when, result }];
  });
}
