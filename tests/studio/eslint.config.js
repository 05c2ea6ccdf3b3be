import js from "@eslint/js";
import globals from "globals";

// Text from a file must never be read as markup or code.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, showOpenFilePicker: false, showDirectoryPicker: false },
    },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...markup],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["tests/**", "src/studio/bundle.js"],
    languageOptions: { globals: { ...globals.node, studio: false } },
  },
];
