import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";
import noImportCycle from "./scripts/no-import-cycle.mjs";

const BASE = ["plan", "settings"];
const EFFECTS = ["process", "git", "declarations", "workers", "store", "attempt", "remote"];
const BELOW_CONTROL = [...BASE, "formats", "run", "briefs", "view", ...EFFECTS, "draft", "scout"];
const WAYS_IN = ["control", "pages", "view"];

/** What each folder may import from `lib`, besides `text` and `collections`; see docs/architecture.md. */
const MAY_IMPORT = {
  "lib/plan": [],
  "lib/settings": ["plan"],
  "lib/formats": BASE,
  "lib/run": BASE,
  "lib/briefs": [...BASE, "run"],
  "lib/view": [...BASE, "run", "briefs"],
  "lib/process": [],
  "lib/git": ["process", "plan"],
  "lib/declarations": ["plan", "git"],
  "lib/workers": [...BASE, "process"],
  "lib/store": [...BASE, "formats", "run", "process", "git"],
  "lib/attempt": [...BASE, "process", "git", "workers"],
  "lib/remote": [...BASE, "process", "git", "workers", "attempt"],
  "lib/runner": [...BASE, "formats", "run", "briefs", "view", ...EFFECTS],
  "lib/draft": [...BASE, "formats", "run", ...EFFECTS],
  "lib/scout": BELOW_CONTROL,
  "lib/control": BELOW_CONTROL,
  "lib/pages": [...BELOW_CONTROL, "control"],
  "lib/server": [...WAYS_IN, "plan"],
  "lib/cli": [...WAYS_IN, "server", "plan"],
  app: [...WAYS_IN, "plan"],
  components: ["view"],
};
const PURE = ["plan", "settings", "formats", "run", "briefs", "view"].map((name) => `lib/${name}`);
const LAYERS = Object.keys(MAY_IMPORT)
  .filter((folder) => folder.startsWith("lib/"))
  .map((folder) => folder.slice("lib/".length));
const TESTS = ["**/*.test.{ts,tsx}", "e2e/**"];

function importRules([folder, allowed]) {
  const forbidden = LAYERS.filter((name) => !allowed.includes(name) && `lib/${name}` !== folder);
  const drawsOnly = !folder.startsWith("lib/");
  const patterns = [
    {
      regex: `^(@/lib/|(\\.\\./)+${drawsOnly ? "lib/" : "(lib/)?"})(${forbidden.join("|")})/`,
      message: `${folder} may import only: ${allowed.join(", ") || "itself"}.`,
      // A page may name the shape of what it draws, but not call the code that decides.
      allowTypeImports: drawsOnly || folder === "lib/cli",
    },
  ];
  if (folder !== "app") {
    patterns.push({
      regex: "^(@/|(\\.\\./)+)app/",
      message: "Actions arrive as props or by useActions.",
    });
  }
  if (PURE.includes(folder)) {
    patterns.push({ regex: "^node:|^execa$", message: `${folder} is pure: no I/O.` });
  }
  // The command line loads most of what it needs late, which the rule on imports does not see.
  const selector = `ImportExpression[source.value=/^(\\.\\.\\W)+(${forbidden.join("|")})\\W/]`;
  return {
    files: [`${folder}/**`],
    ignores: TESTS,
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
      "no-restricted-syntax": ["error", { selector, message: patterns[0].message }],
    },
  };
}

export default typescript.config(
  { ignores: [".next*", "dist", "lib/store/generated", "next-env.d.ts", "test-results"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  { files: ["{app,components}/**"], ...reactHooks.configs.flat.recommended },
  {
    files: ["{app,components,lib}/**/*.{ts,tsx}"],
    ignores: TESTS,
    plugins: { local: { rules: { "no-import-cycle": noImportCycle } } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "local/no-import-cycle": "error",
    },
  },
  { files: ["**/*.{js,cjs}"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  Object.entries(MAY_IMPORT).map(importRules),
);
