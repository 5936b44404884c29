import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { readPlan, type Reading } from "../formats/read-plan";
import type { ReadOptions } from "../formats/reading";
import { MAX_BYTES } from "../formats/source/limits";
import { isWholePhase, joinPhase, PHASE_FILE } from "../formats/task-list/gsd";

export interface PlanSource {
  /** Absolute. */
  file: string;
  text: string;
}

export interface PlanContext extends Pick<
  ReadOptions,
  "budget" | "begun" | "worked" | "currentRepo"
> {
  /** The repository that it would run in, which need not hold the plan's file. */
  repoDir?: string;
}

class Unreadable extends Error {
  constructor(
    readonly finding: string,
    message: string,
    readonly remedy: string,
  ) {
    super(message);
  }
}

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Unreadable("UNREADABLE", "There is no such file.", "Check the path.");
  if (!stats.isFile()) throw new Unreadable("UNREADABLE", "It is not a file.", "Name a plan file.");
  if (stats.size > MAX_BYTES) {
    throw new Unreadable("TOO-LARGE", "The file is larger than 10 MB.", "Split the plan.");
  }
  return readFileSync(file, "utf8");
}

function phaseFiles(folder: string): string[] {
  const names = readdirSync(folder).filter((entry) => PHASE_FILE.test(entry));
  return names.some((entry) => entry.endsWith("PLAN.md")) ? names : [];
}

/** A GSD phase is its folder, whichever of its plans is named. */
export function phaseFolder(name: string): string | undefined {
  const stats = statSync(name, { throwIfNoEntry: false });
  if (!stats || !(stats.isDirectory() || PHASE_FILE.test(path.basename(name)))) return undefined;
  const folder = realpathSync(stats.isDirectory() ? name : path.dirname(name));
  return phaseFiles(folder).length > 0 ? folder : undefined;
}

function sourceAt(name: string): PlanSource {
  const folder = phaseFolder(name);
  if (!folder) {
    // The tools that write a `tasks.md` know it by its folder.
    const file = existsSync(path.join(name, "tasks.md")) ? path.join(name, "tasks.md") : name;
    return { text: readText(file), file: realpathSync(file) };
  }
  const read = (entry: string): string => readText(path.join(folder, entry));
  const files = phaseFiles(folder).map((entry) => ({ name: entry, text: read(entry) }));
  return { file: folder, text: joinPhase(files) };
}

/** The root of the repository that holds a file or, outside any, the folder above the file's. */
function rootAbove(file: string): string {
  let root = path.dirname(file);
  while (root !== path.dirname(root) && !existsSync(path.join(root, ".git")))
    root = path.dirname(root);
  return root === path.dirname(root) ? path.resolve(file, "../..") : root;
}

function pathInRepository({ file, text }: PlanSource): string {
  return path.relative(rootAbove(file), file) + (isWholePhase(text) ? "/" : "");
}

/** Never throws: a file that cannot be read is a plan with one finding. */
export function readPlanFile(
  name: string,
  context: PlanContext = {},
): { source: PlanSource; reading: Reading } {
  try {
    const source = sourceAt(name);
    return { source, reading: readSource(source, context) };
  } catch (error) {
    const { finding: code, remedy } =
      error instanceof Unreadable
        ? error
        : { finding: "UNREADABLE", remedy: "Check its permissions." };
    const finding = { code, severity: "error", message: (error as Error).message, remedy } as const;
    const source = { file: path.resolve(name), text: "" };
    return { source, reading: { format: null, plan: null, findings: [finding] } };
  }
}

export function readSource(
  { file, text }: PlanSource,
  { budget, begun, worked, currentRepo, repoDir }: PlanContext,
): Reading {
  return readPlan(text, {
    budget,
    begun,
    worked,
    currentRepo,
    path: pathInRepository({ file, text }),
    listAt(name) {
      try {
        const list = sourceAt(path.resolve(repoDir ?? rootAbove(file), name));
        return readPlan(list.text, { path: pathInRepository(list), worked }).plan?.taskList;
      } catch {
        return undefined;
      }
    },
    sibling(relative) {
      try {
        return readText(path.resolve(path.dirname(file), relative));
      } catch {
        return undefined;
      }
    },
  });
}
