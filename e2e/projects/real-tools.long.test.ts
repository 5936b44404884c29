import { existsSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { detectOffers } from "../../lib/draft/offers";
import { needs, needsPip, needsSandbox } from "../support/needs";
import { scratch } from "../support/scratch";

/** A build back end of the project's own, so that pip needs nothing from an index. */
const BACKEND = `import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    name = "shop-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("shop.pth", os.path.abspath("src") + "\\n")
        wheel.writestr("shop-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: shop\\nVersion: 1\\n")
        wheel.writestr("shop-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("shop-1.dist-info/RECORD", "")
    return name
`;

const PYTHON = {
  source: "src/shop/__init__.py",
  files: {
    ".gitignore": ".venv\n__pycache__\n",
    "pyproject.toml": `[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.8"\n
[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n`,
    "backend.py": BACKEND,
    "src/shop/__init__.py": "price = 1\n",
    "tests/test_shop.py": `import unittest, shop
class Shop(unittest.TestCase):
    def test_price(self): self.assertEqual(shop.price, 1)
`,
  },
};

const PROJECTS = {
  "a pnpm workspace": {
    needed: () => needs("pnpm"),
    byHand: "pnpm install",
    bin: "node_modules/.bin",
    source: "packages/core/index.js",
    files: {
      ".gitignore": "node_modules\n",
      "package.json": '{"private":true}',
      "pnpm-workspace.yaml": "packages: [packages/*]\n",
      "packages/core/package.json": '{"name":"core","version":"1.0.0"}',
      "packages/core/index.js": "exports.price = 1;\n",
      "packages/app/package.json":
        '{"name":"app","dependencies":{"core":"workspace:*"},"scripts":{"test":"node index.js"}}',
      "packages/app/index.js": 'require("assert").equal(require("core").price, 1);\n',
    },
  },
  "a virtualenv with pip's editable install": {
    ...PYTHON,
    needed: needsPip,
    byHand: "python3 -m venv .venv && .venv/bin/pip install -e .",
    bin: ".venv/bin",
  },
  "a uv project": {
    ...PYTHON,
    needed: () => needs("uv", "python3"),
    byHand: "uv sync",
    bin: ".venv/bin",
  },
};

test.each(Object.keys(PROJECTS))(
  "%s lands in the sandbox on the review's offers, and a syntax error turns it red",
  async (name) => {
    const { needed, files, byHand, bin, source } = PROJECTS[name];
    needed();
    needsSandbox();
    const project = scratch(files);
    const { dir, env } = project;
    Object.assign(env, { PIP_NO_INDEX: "1", UV_OFFLINE: "1", npm_config_offline: "true" });
    // A version manager's shim finds its Python through these.
    Object.assign(env, { PYENV_ROOT: process.env.PYENV_ROOT, npm_config_update_notifier: "false" });
    await execa(byHand, { shell: true, cwd: dir, env, extendEnv: false });
    project.git("add", "--all");
    project.git("commit", "--quiet", "--allow-empty", "--message", "Lock");
    env.PATH = `${dir}/${bin}:${env.PATH}`;
    if (existsSync(`${dir}/.venv`)) env.VIRTUAL_ENV = `${dir}/.venv`;

    const repo = { dir, gitDir: `${dir}/.git`, base: "main" };
    const offers = await detectOffers(repo, new Set(project.git("ls-files").split("\n")));
    const flags = Object.entries(offers).flatMap(([kind, values]) =>
      values.flatMap((value) => [`--${kind}`, value]),
    );
    const plan = project.plan({ a: [source] });
    const worker = `if [ $WAVEGATE_ATTEMPT = 1 ]; then echo 'tax = (' >> ${source}
      else sed -i 's/tax = (/tax = 2/' ${source}; fi`;

    const broken = await project.start(plan, worker, "--sandbox", "on", ...flags);
    expect(broken).toMatchObject({ state: "blocked", nodes: [{ state: "done" }] });
    expect(broken.reason).toContain("Wave 1 fails its checks");

    await project.json("retry", broken.run, "a", "--note", "Mend the syntax.");
    expect(await project.json("land", broken.run)).toMatchObject({ state: "landed" });
    expect(project.read(source)).toContain("tax = 2");
    expect(project.git("status", "--porcelain")).toBe("");
  },
  // Each worktree gets a virtualenv of its own, with pip in it.
  600_000,
);
