import path from "node:path";
import type { Folder, ProjectCommands } from "./folder";

/** The body of a table of a TOML file. */
function tableOf(toml: string, name: string): string | undefined {
  return toml.split(/^(?=\[)/m).find((table) => table.startsWith(`[${name}]`));
}

function pipInstall({ has, names }: Folder, project: string, usesPytest: boolean): string[] {
  const forTests = (table: string): string[] =>
    tableOf(project, table)?.match(/^(dev|tests?|testing)(?=\s*=)/gm) ?? [];
  const extras = forTests("project.optional-dependencies");
  const isPackage = has("setup.py") || /^\[(project|build-system)\]/m.test(project);
  const wanted = [
    ...names
      .filter((name) => /^((dev|test)[-_])?requirements([-_](dev|tests?))?\.txt$/.test(name))
      .map((name) => `-r ${name}`),
    ...(isPackage ? [extras.length > 0 ? `-e ".[${extras.join(",")}]"` : "-e ."] : []),
  ];
  if (wanted.length === 0) return [];
  const groups = forTests("dependency-groups").map((group) => `--group ${group}`);
  const words = [...wanted, ...groups, ...(usesPytest ? ["pytest"] : [])];
  // Groups are newer than the pip that most Pythons bring along.
  const upgrade = groups.length > 0 ? ['.venv/bin/pip install "pip>=25.1"'] : [];
  return [
    ["python3 -m venv .venv", ...upgrade, `.venv/bin/pip install ${words.join(" ")}`].join(" && "),
  ];
}

export async function pythonCommands(folder: Folder): Promise<ProjectCommands> {
  const { has, isRoot } = folder;
  const project = await folder.read("pyproject.toml");
  const lists = folder.names.filter((name) => /requirements.*\.txt$|^setup\.(py|cfg)$/.test(name));
  const declared = [project, ...(await Promise.all(lists.map(folder.read)))].join("\n");
  const namesPytest = has("pytest.ini") || has("conftest.py") || /\bpytest\b/.test(declared);
  const isLocked = has("uv.lock") || has("poetry.lock") || /^\[tool\.poetry[.\]]/m.test(project);
  const test = folder.find(/^(tests?\/)?test_[^/]*\.py$/);
  const needsNoPytest = test && (isLocked || /\bunittest\b/.test(await folder.read(test)));
  const usesPytest = namesPytest || (test !== undefined && !needsNoPytest);
  const checks = [
    ...(/^\[tool\.mypy\][^[]*^files\s*=/m.test(project) ? ["mypy"] : []),
    ...(usesPytest ? ["pytest"] : []),
    ...(test && !usesPytest ? [`python3 -m unittest discover -s ${path.posix.dirname(test)}`] : []),
  ];
  const coversBelow = tableOf(project, "tool.uv.workspace") !== undefined;
  if (has("uv.lock")) {
    const flags = [
      ...(coversBelow ? ["--all-packages"] : []),
      ...(tableOf(project, "project.optional-dependencies")?.includes("pytest")
        ? ["--all-extras"]
        : []),
    ];
    const install = [["uv sync --frozen", ...flags].join(" ")];
    return { install, check: checks.map((tool) => `uv run --frozen ${tool}`), coversBelow };
  }
  if (isLocked) {
    return { install: ["poetry install"], check: checks.map((tool) => `poetry run ${tool}`) };
  }
  const install = pipInstall(folder, project, usesPytest);
  // Only the root's environment is on the PATH.
  const bin = isRoot || install.length === 0 ? "" : ".venv/bin/";
  return { install, check: checks.map((tool) => bin + tool) };
}
