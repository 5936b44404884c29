import { expect, test } from "vitest";
import { cachesFor, detectOffers } from "../../lib/draft/offers";
import { scratch } from "../support/scratch";

const json = JSON.stringify;
const PIP = "python3 -m venv .venv && .venv/bin/pip install";

test.each([
  [
    "a pnpm workspace with scripts at both levels",
    {
      "package.json": json({ scripts: { "type-check": "tsc" } }),
      "pnpm-lock.yaml": "",
      "pnpm-workspace.yaml": "",
      "packages/a/package.json": json({ scripts: { test: "vitest" }, dependencies: { b: "1" } }),
    },
    ["pnpm install --frozen-lockfile"],
    ["pnpm run type-check", "pnpm --recursive run test"],
  ],
  [
    "projects below the root, but not examples",
    {
      "web app/package.json": json({ scripts: { test: 'echo "Error: no test specified"' } }),
      "web app/yarn.lock": "",
      "web app/.yarnrc.yml": "",
      "services/api/go.mod": "",
      "examples/demo/go.mod": "",
      "Cargo.toml": "[workspace]\n",
      "crates/a/Cargo.toml": "",
    },
    ["cd 'web app' && yarn install --immutable"],
    ["cd services/api && go test ./...", "cargo test --workspace"],
  ],
  [
    "uv",
    { "pyproject.toml": '[tool.mypy]\nfiles = ["src"]\n[tool.pytest]\n', "uv.lock": "" },
    ["uv sync --frozen"],
    ["uv run --frozen mypy", "uv run --frozen pytest"],
  ],
  [
    "Poetry",
    { "pyproject.toml": '[tool.poetry.group.dev.dependencies]\npytest = "*"\n' },
    ["poetry install"],
    ["poetry run pytest"],
  ],
  [
    "pip with extras",
    { "pyproject.toml": '[project]\n[project.optional-dependencies]\ntest = ["pytest"]\n' },
    [`${PIP} -e ".[test]" pytest`],
    ["pytest"],
  ],
  [
    "pip with requirements, below the root",
    { "api/requirements.txt": "flask\n", "api/tests/test_a.py": "def test_a(): pass\n" },
    [`cd api && ${PIP} -r requirements.txt pytest`],
    ["cd api && .venv/bin/pytest"],
  ],
  ["a manifest that is not JSON", { "package.json": "{" }, [], []],
])("the offers for %s", async (_name, files, install, check) => {
  const { dir } = scratch(files);
  const repo = { dir, gitDir: `${dir}/.git`, base: "main" };
  expect(await detectOffers(repo, new Set(Object.keys(files)))).toEqual({
    install,
    check,
    copy: [],
  });
});

test("caches are those of the tools in use, at any depth, where the user has put them", () => {
  const env = { GOCACHE: "/fast/go", GOPATH: "/code/go:/other", CARGO_HOME: "/rust" };
  expect(cachesFor(new Set(["api/go.mod", "README.md"]), env)).toEqual([
    "/fast/go",
    "/code/go/pkg/mod",
    "/code/go/pkg/sumdb",
  ]);
});
