import { grammar } from "./define.js";
import { javascript } from "./javascript.js";
import type { Language } from "./language.js";

const { roles } = javascript.syntax;

const CASTS = ["as_expression", "satisfies_expression", "non_null_expression"];

export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  grammars: { ...grammar("typescript", "ts", "mts", "cts"), ...grammar("tsx", "tsx") },
  syntax: {
    ...javascript.syntax,
    roles: {
      ...roles,
      class:
        "class_declaration abstract_class_declaration enum_declaration interface_declaration type_alias_declaration",
      variable: "variable_declarator assignment_expression public_field_definition",
      typing: `${roles.typing} type_annotation type_arguments type_parameters type_predicate_annotation type_alias_declaration interface_declaration ambient_declaration accessibility_modifier`,
    },
  },
  mutation: {
    ...javascript.mutation,
    unchecked: (text) => text.replace(/^(?:#!.*\n)?/, "$&// @ts-nocheck\n"),
    // All of a cast but what it casts.
    isQuiet: ({ parent, startIndex }) =>
      !!parent && CASTS.includes(parent.type) && startIndex > parent.startIndex,
  },
};
