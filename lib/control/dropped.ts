// A browser does not say where a dropped file came from, so Wavegate keeps a copy of it.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, realpath, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { UserError } from "../plan/user-error";
import { readChoices, writeChoices } from "../store/choices";
import { stateHome } from "../store/paths";
import { hashOf } from "../text/hash";

const MAX_BYTES = 10 * 1024 * 1024;
export const PLAN_ENDING = /\.(json|ya?ml|md|markdown)$/i;
/** Beside a copy, and names the repository that lists it. No copy's name starts with a dot. */
const LISTED_IN = ".repository";

/** With links resolved, as the paths of plans are. */
export function droppedFolder(): Promise<string> {
  const folder = path.join(stateHome(), "dropped");
  return realpath(folder).catch(() => folder);
}

const read = (file: string): Promise<string | null> => readFile(file, "utf8").catch(() => null);

/** Returns the copy's path. The same file dropped again gets the same copy, unless that was edited. */
export async function saveDroppedPlan(
  repoDir: string,
  name: string,
  text: string,
): Promise<string> {
  if (Buffer.byteLength(text) > MAX_BYTES) throw new UserError(`${name} is larger than 10 MB.`);
  const hash = hashOf([repoDir, name, text].join("\0"));
  for (let number = 1; ; number += 1) {
    const folder = path.join(await droppedFolder(), `${hash.slice(0, 12)}-${number}`);
    const file = path.join(folder, name.slice(-100).replace(/^\.|[^\w.-]/g, "_") || "plan");
    if (((await read(file)) ?? text) !== text) continue;
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(path.join(folder, LISTED_IN), repoDir, { mode: 0o600 });
    await writeFile(file, text, { mode: 0o600 });
    return realpath(file);
  }
}

/** Release 0.1 did not record where a plan was dropped, so every repository lists those. */
export async function droppedPlans(repoDir: string): Promise<{ file: string; stamp: string }[]> {
  const root = await droppedFolder();
  const plans = [];
  for (const id of await readdir(root).catch(() => [])) {
    const folder = path.join(root, id);
    if (((await read(path.join(folder, LISTED_IN))) ?? repoDir) !== repoDir) continue;
    for (const name of await readdir(folder).catch(() => [])) {
      const file = path.join(folder, name);
      const { size, mtimeMs } = await stat(file);
      if (name !== LISTED_IN) plans.push({ file, stamp: `${size}:${mtimeMs}` });
    }
  }
  return plans;
}

/** Takes a copy off the list. It stays on disk, since a run may have come from it. */
export async function unlistDroppedPlan(repoDir: string, file: string): Promise<void> {
  await requireListed(repoDir, file);
  await writeFile(path.join(path.dirname(file), LISTED_IN), "");
}

async function requireListed(repoDir: string, file: string): Promise<void> {
  if ((await droppedPlans(repoDir)).some((plan) => plan.file === file)) return;
  throw new UserError("This copy has been saved or dismissed since you looked.");
}

/** Makes a copy a new file of the repository, with what was chosen for it. Returns its name there. */
export async function keepDroppedPlan(repoDir: string, file: string, as: string): Promise<string> {
  await requireListed(repoDir, file);
  const target = path.resolve(repoDir, as.trim());
  let existing = path.dirname(target);
  while (!existsSync(existing)) existing = path.dirname(existing);
  const real = path.join(await realpath(existing), path.relative(existing, target));
  const name = path.relative(repoDir, real);
  if (/^\.\.(\/|$)|(^|\/)\.git\//i.test(name) || !PLAN_ENDING.test(name)) {
    throw new UserError("Give a path in the repository that ends in .json, .yaml, .yml or .md.");
  }
  try {
    await mkdir(path.dirname(real), { recursive: true });
    await writeFile(real, await readFile(file), { flag: "wx" });
  } catch (error) {
    const why = existsSync(real)
      ? "exists. Choose another name."
      : `cannot be written. ${(error as Error).message}`;
    throw new UserError(`${name} ${why}`);
  }
  const chosen = (await readChoices(repoDir)).filter(({ plan }) => plan === file);
  await writeChoices(
    repoDir,
    real,
    Object.fromEntries(chosen.map(({ key, value }) => [key, value])),
  );
  await unlistDroppedPlan(repoDir, file);
  return name;
}
