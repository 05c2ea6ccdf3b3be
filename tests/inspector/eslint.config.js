import js from "@eslint/js";
import globals from "globals";

// Text from a dump must never be read as markup or code.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...markup],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
