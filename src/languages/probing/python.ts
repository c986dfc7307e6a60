import type { Insertion, Probing, SyntaxNode } from "../language.js";
import { ancestorsOf, sourceOf } from "../syntax/nodes.js";

function before(node: SyntaxNode, text: string): Insertion {
  return { at: node.startIndex, text };
}

export const pythonProbing: Probing = {
  prompt: /^\s*(?:>>>?|In \[\d*\]:)(?: |(?=\w))/,
  continuation: /^\s*\.\.\.:?(?: |$)/,
  comment: "#",
  examples: (probes) => ["python3", `${probes}/python/credence_examples.py`],
  environment: () => ({ PYTHONHASHSEED: "0" }),
  watch({ node, name }, probes) {
    if (node.type !== "function_definition") return [];
    const [folder, id] = [`${probes}/python`, name].map((text) => JSON.stringify(text));
    const indent = sourceOf(node).text.slice(node.startIndex - node.startPosition.column, node.startIndex);
    return [
      before(
        ancestorsOf(node).at(-2) ?? node,
        `__import__("site").addsitedir(${folder}); import credence_calls\n`,
      ),
      before(node, `@credence_calls.watch(${id})\n${indent}`),
    ];
  },
  receiver: /^(?:self|cls)$/,
  nothings: ["None"],
  truths: ["False", "True"],
  siblings: { list: "tuple", tuple: "list", int: "float" },
};
