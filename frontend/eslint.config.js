import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const htmlSinks = ["dangerouslySetInnerHTML", "innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(
  { ignores: ["dist", "test-results"] },
  js.configs.recommended,
  { rules: { "max-len": ["error", { code: 120 }] } }, // Prettier leaves long strings and comments alone
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector: `:matches(JSXIdentifier, Identifier)[name=/^(${htmlSinks.join("|")})$/]`,
          message: "Text from documents, models and tools must stay text.",
        },
      ],
    },
  },
);
