import js from "@eslint/js";
import { runtime } from "./test/runtime.js";

const given = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

// What JavaScript would take and GML would not, or would take otherwise. The GML parser catches the rest.
const notGml = [
  "VariableDeclaration[kind!='var']", "Literal[raw='null']", "Literal[raw=/^'/]", "Literal[value>2147483647]",
  "MemberExpression[property.name='length']", "CallExpression[callee.type='MemberExpression']", "FunctionExpression",
  "FunctionDeclaration FunctionDeclaration", "ThisExpression", "WithStatement", "ForInStatement", "UnaryExpression[operator='typeof']",
  // A local must not have the name of a built-in variable.
  "VariableDeclarator > Identifier.id[name=/^[^_]/]", "FunctionDeclaration > Identifier.params[name=/^[^_]/]",
];

export default [
  { ...js.configs.recommended, files: ["**/*.js", "**/*.gml"] },
  { files: ["test/*.js"], languageOptions: { globals: given(["Buffer", "URL", "atob", "process"]) } },
  { files: ["html5.js"], languageOptions: { sourceType: "script", globals: given(["WebAssembly", "atob"]) } },
  {
    files: ["**/*.gml"],
    languageOptions: { sourceType: "script" },
    // Each file uses names from the others, and an event uses its instance's.
    rules: { "no-restricted-syntax": ["error", ...notGml], "no-undef": "off", "no-unused-vars": ["error", { vars: "local", caughtErrors: "none" }] },
  },
  {
    files: ["project/scripts/__abut/*.gml"],
    languageOptions: { globals: given([...Object.keys(runtime(Number).gml), "__abut_call"]) },
    rules: { "no-undef": "error" },
  },
];
