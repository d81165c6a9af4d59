// Holds the browser's code to what Safari on iOS 16.4 has. Biome checks everything else.

import css from "@eslint/css";
import compat from "eslint-plugin-compat";

// Safari 16.4 may ignore these: three only refine printing, and user-select stands beside its prefixed form.
const harmless = { atRules: ["page"], properties: ["break-after", "print-color-adjust", "user-select"] };

export default [
  {
    files: ["**/*.js"],
    ...compat.configs["flat/recommended"],
    languageOptions: { ...compat.configs["flat/recommended"].languageOptions, ecmaVersion: 2022 },
    settings: { browsers: ["ios_saf 16.4", "safari 16.4"], lintAllEsApis: true, ignoreConditionalChecks: true },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // Safari 16.4 has all that every browser had by the end of 2022. Before allowing more, look it up on MDN.
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          allowSelectors: ["has"],
          allowFunctions: ["fit-content"],
          allowAtRules: ["container", ...harmless.atRules],
          allowProperties: ["container", "container-type", "mask", "outline", "paint-order", ...harmless.properties],
        },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "Rule Block > :matches(Rule, Atrule, Raw)", message: "Safari 16.4 has no nesting." },
        // use-baseline does not look inside a custom property's value.
        { selector: "Raw[value=/light-dark/]", message: "Safari 16.4 has no light-dark()." },
        { selector: "Declaration[property=/^r[xy]$/]", message: "Before 17.4, Safari takes this only as an attribute." },
      ],
    },
  },
];
