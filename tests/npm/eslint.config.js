import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals["shared-node-browser"] },
    rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["examples/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/generator/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
