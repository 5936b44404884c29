import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { cp, mkdir, readdir, readFile, stat, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { quote } from "shlex";
import { realPath } from "../../process/paths";
import { counterpart, rebaseText, type Move } from "./rebase";

/** The files of site-packages through which pip, uv and Poetry make an install editable. */
export const EDITABLE_FILE = /\.(pth|egg-link)$|^_+editable.*\.py$/;

export function isVirtualenv(dir: string | undefined): dir is string {
  return dir !== undefined && existsSync(path.join(dir, "pyvenv.cfg"));
}

/** The virtualenv whose Python a command would get, activated or merely on the PATH. */
export function activeVirtualenv(env: NodeJS.ProcessEnv): string | undefined {
  const onPath = (env.PATH ?? "")
    .split(path.delimiter)
    .find((dir) => path.isAbsolute(dir) && existsSync(path.join(dir, "python3")));
  return [env.VIRTUAL_ENV, onPath && path.dirname(onPath)].find(isVirtualenv);
}

export function sitePackagesOf(virtualenv: string): string[] {
  const lib = path.join(virtualenv, "lib");
  return (existsSync(lib) ? readdirSync(lib) : [])
    .map((python) => path.join(lib, python, "site-packages"))
    .filter((dir) => existsSync(dir));
}

/** A script's text with its paths moved. Its first line cannot hold a space or be very long. */
export function rebaseScript(text: string, moves: Move[]): string {
  const rebased = rebaseText(text, moves);
  const [line, python] = /^#!(\/.*\/python[\d.]*)\n/.exec(rebased) ?? [];
  if (rebased === text || !line || !python || /^\S{1,120}$/.test(python)) return rebased;
  return `#!/bin/sh\n'''exec' ${quote(python)} "$0" "$@"\n' '''\n${rebased.slice(line.length)}`;
}

/**
 * Makes at `layer` a virtualenv that has all the packages of `original` without copying them. Its
 * editable installs are the worktree's, and what is installed into it never reaches the user's.
 */
export async function layerVirtualenv(
  original: string,
  layer: string,
  moves: Move[],
): Promise<void> {
  await mkdir(path.join(layer, "bin"), { recursive: true });
  await cp(path.join(original, "pyvenv.cfg"), path.join(layer, "pyvenv.cfg"));

  // What lies in the original is not the project's, even where that lies in the checkout.
  const outward = [...moves, { checkout: original, worktree: original }];
  const bin = path.join(original, "bin");
  for (const entry of await readdir(bin, { withFileTypes: true }).catch(() => [])) {
    const [from, to] = [path.join(bin, entry.name), path.join(layer, "bin", entry.name)];
    const script = entry.isFile() ? await readSmallText(from) : null;
    if (script === null) await symlink(from, to);
    else
      await writeFile(to, rebaseScript(retarget(script, original, layer), outward), {
        mode: 0o755,
      });
  }

  for (const packages of sitePackagesOf(original)) {
    const own = path.join(layer, path.relative(original, packages));
    await mkdir(own, { recursive: true });
    // Python reads .pth files in order of name and not in the folders that they add, so the
    // original's are repeated here, after the one that adds the modules which they may import.
    await writeFile(path.join(own, "!original.pth"), `${packages}\n`);
    for (const name of (await readdir(packages)).filter((each) => EDITABLE_FILE.test(each))) {
      const text = await readFile(path.join(packages, name), "utf8");
      const absolute = name.endsWith(".pth")
        ? text.replace(/^\.\.?\/.*/gm, (line) => path.resolve(packages, line))
        : text;
      await writeFile(path.join(own, name), rebaseText(absolute, outward));
    }
  }
}

/** Scripts name their virtualenv as it was spelt when they were installed. */
function retarget(script: string, original: string, layer: string): string {
  const moves = [original, realPath(original)].map((checkout) => ({ checkout, worktree: layer }));
  return rebaseScript(script, moves);
}

const LARGEST_SCRIPT = 1_000_000;

/** `null` for a program or anything else that is not worth reading for paths. */
export async function readSmallText(file: string): Promise<string | null> {
  if ((await stat(file)).size > LARGEST_SCRIPT) return null;
  const bytes = await readFile(file);
  return bytes.includes(0) || !isUtf8(bytes) ? null : bytes.toString();
}

let globalPackages: Promise<string[]> | undefined;

/** Where a Python that is no virtualenv, such as conda's or pyenv's, keeps its packages. */
export function globalSitePackages(): Promise<string[]> {
  const code = "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep='\\n')";
  globalPackages ??= import("execa")
    .then(({ execa }) => execa("python3", ["-I", "-c", code], { reject: false, timeout: 20_000 }))
    .then(({ stdout = "" }) => stdout.split("\n").filter((dir) => existsSync(dir)));
  return globalPackages;
}

/** The worktree's counterparts of the folders from which editable installs import. */
export function editableRoots(sitePackages: string[], moves: Move[]): string[] {
  const roots = sitePackages.flatMap((dir) =>
    readdirSync(dir)
      .filter((name) => EDITABLE_FILE.test(name))
      .flatMap((name) => {
        const text = readFileSync(path.join(dir, name), "utf8");
        if (!name.endsWith(".py")) return text.split("\n");
        // An import hook names each package's own folder or file.
        const named = text.match(/(?<=')\/[^']+(?=')/g) ?? [];
        return named.map((file) => path.dirname(file.replace(/\/__init__\.py$/, "")));
      }),
  );
  return [...new Set(roots.flatMap((root) => counterpart(root, moves) ?? []))];
}
