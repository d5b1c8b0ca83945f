import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "venv", "_build", "book/_static/vendor"] },
  js.configs.recommended,
  {
    // Plain scripts, since a browser refuses modules on a page that is opened from a disk.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["book/_python/*.mjs"], languageOptions: { globals: globals.browser } },
];
