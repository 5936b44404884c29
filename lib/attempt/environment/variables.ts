import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { isWithin } from "../../process/paths";
import { removeFolder } from "../../process/remove-folder";
import {
  activeVirtualenv,
  editableRoots,
  globalSitePackages,
  isVirtualenv,
  layerVirtualenv,
} from "./python";
import { counterpart, rebaseVariables, type Move, type Variables } from "./rebase";

const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"];

function holdsPython(worktree: string): boolean {
  const folders = readdirSync(worktree, { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  return [".", ...folders.map(({ name }) => name)].some((folder) =>
    PYTHON_MANIFESTS.some((name) => existsSync(path.join(worktree, folder, name))),
  );
}

/** The changes to the user's environment for a command that starts in the worktree `dir`. */
export type VariablesFor = (dir: string) => Variables;

/**
 * Leads the user's environment into the worktrees. `layer` is a free path for a virtualenv. The
 * answer is a function because an install adds tools, which from then on come first.
 */
export async function prepareVariables(
  moves: Move[],
  layer: string,
  env = process.env,
): Promise<VariablesFor> {
  const active = activeVirtualenv(env);
  await removeFolder(layer);
  if (active) await layerVirtualenv(active, layer, moves);

  const isPython = moves.some(({ worktree }) => holdsPython(worktree));
  // What is on PYTHONPATH is found before what is installed.
  const roots = isPython && !active ? editableRoots(await globalSitePackages(), moves) : [];

  return (dir) => {
    const rebased = rebaseVariables(env, moves);
    const searchPath = (name: string, first: string[]): string =>
      [...new Set([...first, ...((rebased[name] ?? env[name])?.split(path.delimiter) ?? [])])]
        .filter((entry) => !active || entry !== path.join(active, "bin"))
        .join(path.delimiter);
    const inPlace = (active && counterpart(active, moves)) || undefined;
    const virtualenvs = [
      ...[inPlace, path.join(dir, ".venv"), path.join(dir, "venv")].filter(isVirtualenv),
      ...(active ? [layer] : []),
    ];
    const tools = [
      ...virtualenvs.map((virtualenv) => path.join(virtualenv, "bin")),
      path.join(dir, "node_modules", ".bin"),
    ].filter((bin) => existsSync(bin));
    const shared = rebased.UV_PROJECT_ENVIRONMENT ?? env.UV_PROJECT_ENVIRONMENT ?? "";
    return {
      ...rebased,
      PATH: searchPath("PATH", tools),
      VIRTUAL_ENV: virtualenvs[0],
      ...(roots.length > 0 && { PYTHONPATH: searchPath("PYTHONPATH", roots) }),
      // One environment for all worktrees would import from whichever installed last.
      ...(path.isAbsolute(shared) &&
        !isWithin(dir, shared) && { UV_PROJECT_ENVIRONMENT: undefined }),
      POETRY_VIRTUALENVS_IN_PROJECT: "true",
    };
  };
}
