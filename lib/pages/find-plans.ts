import { readdirSync, realpathSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import { droppedPlans } from "../control/dropped";
import { PHASE_FILE } from "../formats/task-list/gsd";
import { gitFields } from "../git/git";

const SNIFFED_BYTES = 256 * 1024;
const PLAN_KEYS =
  /(^|[{,\s])["']?(sprint_name|feature_slug|file_ownership)["']?\s*:|schemaVersion["']?\s*:\s*["']?design\/1/;
const TASKS = /([-*+]|\d[.)])[ \t]+\[[ xX/~-]\]|\*\*Files?(:\*\*|\*\*:)|"tasks"\s*:\s*\[\s*\{/;

/** Where other tools keep their lists. */
const LIST_PLACES = [
  "specs/*/tasks.md",
  ".kiro/specs/*/tasks.md",
  "openspec/changes/*/tasks.md",
  "docs/superpowers/plans/*.md",
  "docs/plans/*.md",
  ".planning/phases/*/*-PLAN.md",
  ".taskmaster/tasks/tasks.json",
];
const AT_THE_ROOT = ["TODO.md", "tasks.md"];
const NO_LIST = /(?<!\.taskmaster\/tasks\/tasks)\.json$|\.ya?ml$/;

const sniffed = new Map<string, { stamp: string; isPlan: boolean }>();

export interface PlanListing {
  /** From the repository's root, or absolute for the copy of a dropped plan. */
  file: string;
  /** Changes whenever the file does. */
  stamp: string;
}

/** The plans among a repository's files, and those dropped on it. Cheap enough to poll. */
export async function findPlans(repoDir: string): Promise<PlanListing[]> {
  const list = (flags: string[], globs: string[]): Promise<string[]> =>
    gitFields(["ls-files", "-z", "--others", ...flags, "--", ...globs.map((g) => `:(glob)${g}`)], {
      cwd: repoDir,
      env: { GIT_LITERAL_PATHSPECS: "0" },
    });
  const lists = [...LIST_PLACES.map((place) => `**/${place}`), ...AT_THE_ROOT];
  const [known, ignored, plans] = await Promise.all([
    list(["--cached", "--exclude-standard"], ["**/*.json", "**/*.yaml", "**/*.yml", ...lists]),
    // Many people keep their tool's folder out of git.
    list([], [...LIST_PLACES, ...AT_THE_ROOT]),
    droppedPlans(repoDir),
  ]);
  for (const file of [...new Set([...known, ...ignored].map(phaseOrFile))].sort()) {
    const full = path.join(repoDir, file);
    const stamp = file.endsWith(".schema.json") ? null : stampInside(repoDir, full);
    if (stamp === null) continue;
    if (sniffed.get(full)?.stamp !== stamp) {
      const signs = NO_LIST.test(file) ? [PLAN_KEYS] : [TASKS, PLAN_KEYS];
      sniffed.set(full, { stamp, isPlan: await holds(full, signs) });
    }
    if (sniffed.get(full)?.isPlan) plans.push({ file, stamp });
  }
  return plans;
}

function phaseOrFile(file: string): string {
  return PHASE_FILE.test(path.basename(file)) ? path.dirname(file) : file;
}

/** Changes whenever the file does, or any plan of a phase. Throws if it is gone. */
export function stampOfPlan(file: string): string {
  const stats = statSync(file);
  if (stats.isFile()) return `${stats.size}:${stats.mtimeMs}`;
  const names = readdirSync(file).filter((name) => PHASE_FILE.test(name));
  return names.map((name) => `${name}:${statSync(path.join(file, name)).mtimeMs}`).join();
}

/** Without waiting, since hundreds of short waits cost more than the calls themselves. */
function stampInside(repoDir: string, file: string): string | null {
  try {
    const isInside = realpathSync.native(file).startsWith(repoDir + path.sep);
    return (isInside && stampOfPlan(file)) || null;
  } catch {
    return null;
  }
}

async function holds(file: string, signs: RegExp[]): Promise<boolean> {
  const handle = await open(file).catch(() => null);
  if (!handle) return false;
  try {
    if ((await handle.stat()).isDirectory()) return true;
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(SNIFFED_BYTES));
    const text = buffer.toString("utf8", 0, bytesRead);
    return signs.some((sign) => sign.test(text));
  } finally {
    await handle.close();
  }
}
