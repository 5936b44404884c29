import { stuckNodes } from "../plan/graph";
import { findOverlaps } from "../plan/overlap";
import type { Plan, PlanNode, Scope } from "../plan/plan";
import { leavesRepository, normalisePath } from "../plan/scope";
import { wavesOf } from "../plan/waves";
import { listed } from "../text/list";
import { suggestion, type Findings } from "./findings";

const MAX_PATH_LENGTH = 1_024;
/** Each suggestion compares an id with every other. */
const MAX_SUGGESTIONS = 50;

/** A node's scopes, normalised and each once, without those that cannot be owned. */
export function soundScopes(node: string, written: Scope[], findings: Findings): Scope[] {
  const scopes = new Map<string, Scope>();
  for (const scope of written) {
    const path = normalisePath(scope.path);
    const subject = { node, line: scope.line };
    const key = `${scope.repo}\0${path}`;
    if (path === "" || path.length > MAX_PATH_LENGTH || /\p{Cc}/u.test(path)) {
      const message = `${node} owns a path that is empty, too long, or holds a control character.`;
      findings.error("SCHEMA", subject, message, "Write one path per entry, with forward slashes.");
    } else if (path.includes("\uFFFD")) {
      const message = `${node} owns ${path}, in which a character is not UTF-8.`;
      findings.error("SYNTAX", subject, message, "Save the file as UTF-8.");
    } else if (leavesRepository(path)) {
      const message = `${node} owns ${scope.path.trim()}, which is outside the repository's files.`;
      findings.error(
        "PATH-OUTSIDE",
        subject,
        message,
        "Write it relative to the repository's root, outside .git.",
      );
    } else if (!scopes.has(key)) scopes.set(key, { ...scope, path });
  }
  return [...scopes.values()];
}

/** Renames a node whose id is taken, so that the graph can still be drawn. */
export function withUniqueIds(nodes: PlanNode[], findings: Findings): PlanNode[] {
  const uses = new Map<string, number>();
  return nodes.map((node) => {
    const subject = { node: node.id, line: node.line };
    const use = (uses.get(node.id) ?? 0) + 1;
    uses.set(node.id, use);
    if (node.id.startsWith("@")) {
      const message = `The name ${node.id} starts with @, which marks the nodes that Wavegate adds.`;
      findings.error("SCHEMA", subject, message, "Rename it.");
    } else if (use > 1) {
      findings.error(
        "DUPLICATE-ID",
        subject,
        `Two nodes are named ${node.id}.`,
        "Rename one of them.",
      );
    } else return node;
    return { ...node, id: `${node.id} (${use})` };
  });
}

/** Reports and removes the dependencies that name no node. */
export function withKnownDeps(
  nodes: PlanNode[],
  findings: Findings,
  code = "DEPENDS-UNKNOWN",
): PlanNode[] {
  const ids = new Set(nodes.map(({ id }) => id));
  let unknown = 0;
  return nodes.map((node) => {
    const deps = [...new Set(node.deps)];
    for (const dep of deps.filter((id) => !ids.has(id))) {
      const hint = ++unknown > MAX_SUGGESTIONS ? "" : suggestion(dep, [...ids]);
      const message = `${node.id} depends on ${dep}, which is not in the plan.`;
      findings.error(
        code,
        { node: node.id, line: node.line },
        message,
        `${hint}Correct or remove it.`,
      );
    }
    return { ...node, deps: deps.filter((id) => ids.has(id)) };
  });
}

/** Whether the nodes are free of cycles. */
export function checkCycles(
  nodes: PlanNode[],
  findings: Findings,
  code = "DEPENDS-CYCLE",
): boolean {
  const stuck = stuckNodes(nodes);
  const [first] = stuck;
  if (!first) return true;
  const message = `Dependencies loop, so these can never start: ${listed(stuck.map(({ id }) => id))}.`;
  findings.error(
    code,
    { node: first.id, line: first.line },
    message,
    "Remove one dependency of the loop.",
  );
  return false;
}

export function checkOverlaps(nodes: PlanNode[], findings: Findings, code = "OVERLAP"): void {
  for (const { a, b, paths } of findOverlaps({ nodes })) {
    const node = nodes.find(({ id }) => id === b);
    const line = node?.owns.find(({ path }) => paths.includes(path))?.line ?? node?.line;
    const message = `${a} and ${b} are both in wave ${node?.wave} and may both write ${listed(paths)}.`;
    findings.error(
      code,
      { node: b, line },
      message,
      "Give each file one owner, or move one of them to a later wave.",
    );
  }
}

export function checkWaveBudget(
  plan: Plan,
  maxWaves: number | undefined,
  findings: Findings,
): void {
  const waves = wavesOf(plan);
  if (maxWaves === undefined || waves.length <= maxWaves) return;
  const node = plan.nodes.find(({ id }) => id === waves[maxWaves]?.[0]);
  const message = `The plan needs ${waves.length} waves, and the budget allows ${maxWaves}.`;
  const remedy = `Raise the ceiling on waves to ${waves.length}, or let more tasks run at once.`;
  findings.error("BUDGET-WAVES", { node: node?.id, line: node?.line }, message, remedy);
}

export function checkOwnsSomething(node: PlanNode, findings: Findings): void {
  if (node.owns.length > 0) return;
  const message = `${node.id} owns no files, so any change that it makes will block its wave.`;
  findings.warn(
    "NO-FILES",
    { node: node.id, line: node.line },
    message,
    "List the files that it will change.",
  );
}
