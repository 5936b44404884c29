import { readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { readPlan, type Reading } from "../formats/read-plan";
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

/** Never throws: a file that cannot be read is a plan with one finding. */
export function readPlanFile(
  name: string,
  context: PlanContext = {},
): { source: PlanSource; reading: Reading } {
  try {
    const text = readText(name);
    const source = { file: realpathSync(name), text };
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
    sibling(relative) {
      try {
        return readText(path.resolve(path.dirname(file), relative));
      } catch {
        return undefined;
      }
    },
  });
}
