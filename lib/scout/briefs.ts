import { readFileSync } from "node:fs";
import path from "node:path";
import { describeLimits } from "../briefs/surroundings";
import { valueOf } from "../formats/edit/apply-change";
import { printJson } from "../formats/edit/print";
import { withoutFence } from "../formats/in-fence";
import type { Limits } from "../plan/budget";
import type { Finding } from "../plan/finding";
import { packageRoot } from "../process/bundles";
import type { Settings } from "../settings/settings";
import { paragraphs } from "../text/markdown";
import { materialSections } from "./material";
import type { Scout } from "./record";
import { QUESTIONS } from "./suitability";

/** A draft that goes back to the scout, which starts afresh and remembers nothing of it. */
export interface Returned {
  result: unknown;
  findings: Finding[];
  returnsLeft: number;
}

export function scoutBrief(
  { request, revises, material }: Scout,
  facts: string,
  returned?: Returned,
): string {
  const questions = QUESTIONS.map((question, index) => `${index + 1}. ${question}`).join("\n");
  const parts = [
    prompt("scout", { questions }),
    facts,
    revises
      ? prompt("revise", { comments: request, plan: fenced(valueOf(withoutFence(revises.text))) })
      : `## The feature\n\n${request}`,
    material && materialSections(material),
    returned &&
      prompt("returned", {
        left: String(returned.returnsLeft),
        findings: returned.findings
          .map(
            ({ severity, code, message, remedy }) => `- ${severity} ${code}: ${message} ${remedy}`,
          )
          .join("\n"),
        draft: returned.result === undefined ? "" : fenced(returned.result),
      }),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Adds what a scout or a critic would otherwise spend calls on finding out. */
export function withSurroundings(brief: string, settings: Settings, limits: Limits): string {
  const isBare = !settings.install?.length && settings.setup.length === 0;
  const surroundings = paragraphs(
    "## Your worktree and ceilings",
    isBare
      ? "Dependencies are not installed here, so builds and tests may not run. That is no fault of the repository, and no reason to install them: read instead."
      : undefined,
    describeLimits(limits),
  );
  return `${paragraphs(brief, surroundings)}\n`;
}

export function criticBrief(plan: string): string {
  return `${prompt("critic", { plan: fenced(valueOf(withoutFence(plan))) })}\n`;
}

/** Filled in one pass, so that braces in what a person wrote stay as they are. */
function prompt(name: string, values: Record<string, string>): string {
  return readFileSync(path.join(packageRoot(), "prompts", `${name}.md`), "utf8")
    .replace(/\{\{(\w+)\}\}/g, (whole, key: string) => values[key] ?? whole)
    .trim();
}

/** No line of JSON starts with a backtick, so nothing in it can close the fence. */
function fenced(value: unknown): string {
  return `\`\`\`json\n${printJson(value)}\`\`\``;
}
