import type { Insertion, Probing, Watched } from "../language.js";
import { field } from "../syntax/nodes.js";

const PROBE = "globalThis.process.credenceCalls";

/** A declaration or a method reports from its first line. Any other function is a value, and is wrapped. Lines keep their numbers. */
function watch({ node, name, twins }: Watched): Insertion[] {
  const isMethod = node.type === "method_definition";
  const isDeclared = isMethod || node.type.endsWith("_declaration");
  const own = field(node, "name")?.text ?? "";
  if (isMethod && node.children.some(({ type }) => type === "get" || type === "set")) return [];
  const caller = (callee: string): string => {
    if (callee === "constructor") return "(_, a) => Reflect.construct(new.target, a)";
    // A function that is assigned to a property has its twins beside it there.
    const holder = /^(.*\.)[\w$]+$/.exec(field(node.parent, "name")?.text ?? "")?.[1] ?? "";
    return isMethod
      ? `(s, a) => s.${callee}(...a)`
      : `(s, a) => ${isDeclared ? "" : holder}${callee}.apply(s, a)`;
  };
  const calls = [...(isDeclared ? [["", own]] : []), ...twins.map((twin) => [twin, twin])].map(
    ([key, callee = ""]) => `${JSON.stringify(key)}: ${caller(callee)}`,
  );
  if (isDeclared && !/^#?[\w$]+$/.test(own)) return [];
  const hasReceiver = isMethod && own !== "constructor";
  const about = `{ name: ${JSON.stringify(name)}, isMethod: ${hasReceiver}, empty: [{}], calls: { ${calls.join(", ")} } }`;
  if (!isDeclared)
    return [
      { at: node.startIndex, text: `${PROBE}.wrap(${about}, ` },
      { at: node.endIndex, text: ")" },
    ];
  const body = field(node, "body");
  return body
    ? [
        {
          at: body.startIndex + 1,
          text: `${PROBE}.see(${about}, ${own === "constructor" ? "null" : "this"}, arguments);`,
        },
      ]
    : [];
}

export const javascriptProbing: Probing = {
  prompt: /^\s*>(?:>>)? (?=[\w$.]+[(.]|(?:const|let|var|await|new|import) )/,
  continuation: /^\s*\.\.\. /,
  comment: "//",
  examples: (probes) => ["node", `${probes}/node/examples.cjs`],
  environment: (probes) => ({
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --require=${JSON.stringify(`${probes}/node/calls.cjs`)}`,
  }),
  watch,
  nothings: ["undefined", "null"],
  truths: ["false", "true"],
  siblings: {},
};
