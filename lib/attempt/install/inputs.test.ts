import { expect, test } from "vitest";
import { findInputs } from "./inputs";

const SOURCES = { "src/a.js": "", "web/src/b.js": "", "tools/seed.js": "", "README.md": "" };

function inputsOf(files, command = "npm ci") {
  const all = { ...SOURCES, ...files };
  const entries = Object.keys(all).map((name) => ({ name, mode: "100644" }));
  const { inputs, wholeTree } = findInputs(entries, [command], (name) => all[name]);
  return wholeTree ? "the whole tree" : inputs.map(({ name }) => name).sort();
}

const manifest = (content) => ({ "web/package.json": JSON.stringify(content) });

test("manifests, lockfiles, settings and patches count at any depth, and sources do not", () => {
  const names = [
    ...["web/package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lockb"],
    ...["pnpm-workspace.yaml", "web/.npmrc", ".yarnrc.yml", ".pnpmfile.cjs", ".nvmrc"],
    ...["patches/a", "fix.patch", ".yarn/releases/yarn.cjs", "db/schema.prisma"],
    ...["pyproject.toml", "uv.lock", "requirements/dev.txt", "Gemfile", ".tool-versions"],
  ];
  const files = Object.fromEntries(names.map((name) => [name, "{}"]));
  expect(inputsOf(files, "cd web && npm ci")).toEqual(names.sort());
});

test.each([
  [
    "cd web && sh ./get.sh",
    { "web/get.sh": "node ../tools/seed.js" },
    ["tools/seed.js", "web/get.sh"],
  ],
  [
    "node get.js",
    { "get.js": 'require("./lib")', "lib/index.js": 'require("../tools/seed")' },
    ["get.js", "lib/index.js", "tools/seed.js"],
  ],
  ["npm ci", manifest({ scripts: { ci: "tsc" } }), ["web/package.json"]],
  ["npm ci", manifest({ bin: { b: "./src/b.js" } }), ["web/package.json", "web/src/b.js"]],
  ["npm install", { "libs/a.tgz": "" }, ["libs/a.tgz"]],
  ["cp -r tools/ node_modules", {}, ["tools/seed.js"]],
  ["pip install -r a.txt", { "a.txt": "-r b.txt", "b.txt": "" }, ["a.txt", "b.txt"]],
  ["npm ci", manifest({ scripts: { prepare: "husky", build: "tsc" } }), ["web/package.json"]],
])("%s depends on what it names, and no more", (command, files, expected) => {
  expect(inputsOf(files, command)).toEqual(expected);
});

test.each([
  ["a script of its own", manifest({ scripts: { postinstall: "node generate.js" } })],
  ["one behind a harmless one", manifest({ scripts: { prepare: "husky && tsc" } })],
  ["a file: dependency", manifest({ dependencies: { a: "file:../src" } })],
  ["a bare path", manifest({ devDependencies: { a: "../src" } })],
  ["an injected package", manifest({ dependenciesMeta: { a: { injected: true } } })],
  ["injection by setting", { "pnpm-workspace.yaml": "injectWorkspacePackages: true" }],
  ["a manifest that cannot be read", { "package.json": "{" }],
  ["a native extension", { "pyproject.toml": 'build-backend = "maturin"' }],
  ["setup.py", { "setup.py": "" }],
  ["a task", {}, "npm ci && npm run generate"],
  ["a task with no run", manifest({ scripts: { gen: "node gen.js" } }), "pnpm i && pnpm -r gen"],
  ["a task in a script", { "get.sh": "npm ci\nnpm run generate" }, "sh get.sh"],
])("with %s, any file can matter", (_, files, command) => {
  expect(inputsOf(files, command)).toBe("the whole tree");
});
