// Run from the top of the repository, so that it reaches web/ too.

import js from "@eslint/js";
import globals from "globals";

// `render/html.rs` joins a page's modules into one script, and understands no other forms of import and export.
const UNBUNDLED = [
  "ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportExpression, ImportDeclaration[specifiers.length=0]",
  "ExportDefaultDeclaration, ExportAllDeclaration, ExportSpecifier",
  "ExportNamedDeclaration > :matches([kind=let], [async=true], [generator=true], [declarations.length>1])",
  "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!=Identifier]",
].map((selector) => ({ selector, message: "Use a named import, or export one class, const or function." }));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { languageOptions: { globals: globals.browser } },
  {
    files: ["web/**"],
    rules: {
      "no-restricted-syntax": ["error", ...UNBUNDLED],
      "object-curly-newline": ["error", { ImportDeclaration: "never" }],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
