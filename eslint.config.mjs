import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const EFFECTS = ["process", "git", "workers", "store", "attempt"];

/** The folders of `lib` that each folder may import; see docs/architecture.md. */
const MAY_IMPORT = {
  "lib/plan": [],
  "lib/formats": ["plan"],
  "lib/run": ["plan"],
  "lib/view": ["plan", "run"],
  "lib/process": [],
  "lib/git": ["process", "plan"],
  "lib/workers": ["process", "plan"],
  "lib/store": ["run"],
  "lib/attempt": ["plan", "process", "git", "workers"],
  "lib/remote": ["plan", "process", "git", "workers", "attempt"],
  "lib/runner": ["plan", "run", "remote", ...EFFECTS],
  "lib/control": ["plan", "formats", "run", "view", "remote", ...EFFECTS],
  "lib/server": ["control"],
  "lib/cli": ["control", "server"],
  app: ["control", "view"],
  components: ["view"],
};
const PURE = ["lib/plan", "lib/formats", "lib/run", "lib/view"];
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
      allowTypeImports: drawsOnly,
    },
  ];
  if (PURE.includes(folder)) {
    patterns.push({ regex: "^node:|^execa$", message: `${folder} is pure: no I/O.` });
  }
  return {
    files: [`${folder}/**`],
    ignores: TESTS,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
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
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { files: ["**/*.{js,cjs}"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  Object.entries(MAY_IMPORT).map(importRules),
);
