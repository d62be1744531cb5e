// `.ci/run` copies this beside the packages that it imports.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // A template declares the nodes' classes, and calls the driver's functions.
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.node, ListNode: "readonly", TreeNode: "readonly" },
    },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
