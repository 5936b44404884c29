import { MINUTE_MS, type Limits } from "../plan/budget";
import { headline } from "../plan/headline";
import type { RepoPath } from "../plan/outcome";
import type { Plan, PlanNode } from "../plan/plan";
import type { Settings } from "../settings/settings";
import { exactUsd } from "../text/dollars";
import { bullets, inlineCode, paragraphs } from "../text/markdown";
import { plural } from "../text/plural";

/** What the approval says about the place in which a worker works. */
export type Workplace = Pick<Settings, "install" | "setup" | "copy" | "sandbox">;

const OTHERS_LISTED = 12;
const FILES_LISTED = 6;

function listed(items: string[], most: number): string[] {
  const more = items.length - most;
  return more > 0 ? [...items.slice(0, most), `and ${more} more`] : items;
}

/** The whole that a node is part of, and who builds the rest of it. */
export function describeGoal(
  plan: Plan,
  node: PlanNode,
  pathOf: (file: RepoPath) => string,
): string {
  if (plan.format === "task") return "";
  const { wave } = node;
  const others = plan.nodes.filter(
    (other) => other.kind === "agent" && other.id !== node.id && other.owns.length > 0,
  );
  const group = (title: string, nodes: PlanNode[]): string => {
    const lines = nodes.map((other) => {
      const files = listed(other.owns.map(pathOf), FILES_LISTED).join(", ");
      return `${[other.id, headline(other)].filter(Boolean).join(": ")} (${files})`;
    });
    return lines.length > 0 ? paragraphs(title, bullets(listed(lines, OTHERS_LISTED))) : "";
  };
  return paragraphs(
    `Your task is one part of "${plan.title}".`,
    plan.dossier.suitability && `Its planner wrote:\n\n${plan.dossier.suitability}`,
    group(
      "These are being built beside you. Do not wait for them or do their work:",
      others.filter((other) => wave !== null && other.wave === wave),
    ),
    group(
      "These come later, and build on your work:",
      others.filter((other) => wave !== null && other.wave !== null && other.wave > wave),
    ),
  );
}

export function describeWorkplace(workplace: Workplace | undefined, node: PlanNode): string {
  if (!workplace) return "";
  const { install = [], setup, copy, sandbox } = workplace;
  const done = [...install, ...setup, ...(node.setup ?? []).map(({ command }) => command)];
  return bullets([
    done.length > 0
      ? `Already run here, so do not repeat: ${done.map(inlineCode).join(", ")}.`
      : "Nothing has been installed or built here.",
    copy.length > 0
      ? `Of the files that git ignores, only these were copied in: ${copy.join(", ")}.`
      : "Files that git ignores, such as .env, were not copied in.",
    "Put scratch files in the folder $WAVEGATE_SCRATCH, which is yours alone, not in the worktree.",
    "If you start a server, use the port $WAVEGATE_PORT. Others may be taken.",
    ...(sandbox.level === "confined"
      ? [
          "A sandbox leaves only the worktree, scratch space, /tmp and download caches writable. If a read-only folder stops you, quote the error when you hand in.",
        ]
      : []),
  ]);
}

export function describeLimits(limits: Limits | undefined): string {
  if (!limits) return "";
  const { calls, ms, usd, tokens } = limits;
  const own = `${plural(calls, "tool call")} and ${plural(Math.ceil(ms / MINUTE_MS), "minute")}`;
  const shared = [
    ...(typeof usd === "number" ? [exactUsd(usd)] : []),
    ...(typeof tokens === "number" ? [plural(tokens, "token")] : []),
  ];
  return paragraphs(
    `You have ${own}. At either you are stopped, so leave room to check your work and hand it in.`,
    shared.length > 0 ? `All workers together have ${shared.join(" and ")} left.` : "",
  );
}

export function describeChecks({ checks }: Plan, node: PlanNode): string {
  if (checks.length === 0) return "";
  const advice =
    "Run these before you hand in, and mend what your work breaks. A failure that only a neighbour's missing work explains is not yours: say so and go on.";
  const commands = checks.map(({ command, fix }) =>
    fix ? `${command} (rewrites files: leave this one to Wavegate)` : command,
  );
  return paragraphs(node.owns.length > 0 ? advice : "", bullets(commands));
}
