import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { readPlan, type Reading } from "../formats/read-plan";
import { isWholePhase, joinPhase, PHASE_FILE } from "../formats/task-list/gsd";
import type { Budget } from "../plan/budget";

const MAX_BYTES = 10 * 1024 * 1024;

export interface PlanSource {
  /** Absolute. */
  file: string;
  text: string;
}

export interface PlanContext {
  budget?: Partial<Budget>;
  begun?: string[][];
  /** What a plan over several repositories calls the current one. */
  currentRepo?: string;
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

/** A GSD phase is its folder, whichever of its plans is named. */
function phaseAt(name: string): PlanSource | undefined {
  const stats = statSync(name, { throwIfNoEntry: false });
  if (!stats || !(stats.isDirectory() || PHASE_FILE.test(path.basename(name)))) return undefined;
  const folder = realpathSync(stats.isDirectory() ? name : path.dirname(name));
  const names = readdirSync(folder).filter((entry) => PHASE_FILE.test(entry));
  if (!names.some((entry) => entry.endsWith("PLAN.md"))) return undefined;
  const files = names.map((entry) => ({ name: entry, text: readText(path.join(folder, entry)) }));
  return { file: folder, text: joinPhase(files) };
}

/** From the root of the repository that holds it, or its last two names outside any. */
function pathInRepository({ file, text }: PlanSource): string {
  let root = path.dirname(file);
  while (root !== path.dirname(root) && !existsSync(path.join(root, ".git")))
    root = path.dirname(root);
  if (root === path.dirname(root)) root = path.resolve(file, "../..");
  return path.relative(root, file) + (isWholePhase(text) ? "/" : "");
}

/** Never throws: a file that cannot be read is a plan with one finding. */
export function readPlanFile(
  name: string,
  context: PlanContext = {},
): { source: PlanSource; reading: Reading } {
  try {
    const source = phaseAt(name) ?? { text: readText(name), file: realpathSync(name) };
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
  { budget, begun, currentRepo }: PlanContext,
): Reading {
  return readPlan(text, {
    budget,
    begun,
    currentRepo,
    path: pathInRepository({ file, text }),
    sibling(relative) {
      try {
        return readText(path.resolve(path.dirname(file), relative));
      } catch {
        return undefined;
      }
    },
  });
}
