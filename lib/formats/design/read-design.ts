import { executedBy } from "../../plan/design/acceptance";
import { addGates } from "../../plan/gates";
import { CURRENT_REPO, type Check, type Plan, type PlanNode, type Scope } from "../../plan/plan";
import { normalisePath } from "../../plan/scope";
import type { Findings } from "../findings";
import { checkCycles, checkOverlaps, withKnownDeps, withUniqueIds } from "../graph-rules";
import { emptyPlan, stated } from "../reading";
import { entriesOf, nodeIn, present, readShape, type ShapeRules } from "../shape";
import { limitNodes } from "../source/limits";
import { checkAgentTypes, checkTopLevel } from "./design-rules";
import { nodeCheck } from "./node-check";
import { checkNode } from "./node-rules";
import { checkOrder } from "./order-rules";
import { designSchema } from "./schema";
import { toCommand, toNode } from "./to-node";
import { toolchainsOf, type Toolchain } from "./toolchains";

/** The rejection id for a wrong or missing value, by where it is. Any other is `SCHEMA`. */
const REJECTIONS: [RegExp, string][] = [
  [/^nodes\.\d+\.(script\.author\.)?model$/, "AP-NODE-BAD-MODEL"],
  [/^nodes\.\d+\.referee\b/, "AP-SWARM-INCOMPLETE"],
  [/^nodes\.\d+\.writeScope\b/, "AP-NODE-NO-SCOPE"],
  [/^nodes\.\d+\.inputs\.\d+$/, "AP-INPUT-CONTENT"],
  [/^nodes\.\d+\.script\.author($|\.purpose|\.sample)/, "AP-AUTHOR-NO-CONTRACT"],
  [/\.(script|\d+)\.runtime$/, "AP-SCRIPT-NO-RUNTIME"],
  [/\.(script|\d+)\.command$|\.script\.expectExit\b/, "AP-SCRIPT-NO-COMMAND"],
  [/^gates$/, "AP-GATES-UNDECLARED"],
];

const judge: ShapeRules["judge"] = (path) => {
  const code = REJECTIONS.find(([place]) => place.test(path.join(".")))?.[1];
  return { code: code ?? "SCHEMA", severity: "error" };
};

export function readDesign(findings: Findings): Plan {
  const design = readShape(designSchema, findings, {
    judge,
    nodeAt: nodeIn(findings, "nodes", "id"),
  });
  limitNodes(design.nodes?.length ?? 0);
  const hasWaves = present(design.nodes).some(({ wave }) => wave !== undefined);
  const toolchains = toolchainsOf(design);
  const nodeChecks = entriesOf(design.nodes).map(([index, node]) =>
    nodeCheck(design, node, index, hasWaves, findings),
  );
  checkTopLevel(design, hasWaves, toolchains, findings);
  nodeChecks.forEach((check) => checkNode(check, toolchains));
  checkAgentTypes(nodeChecks);

  const written = withUniqueIds(nodeChecks.map(toNode), findings);
  const nodes = withKnownDeps(written, findings, "AP-DEPENDS-UNKNOWN");
  // Where the order itself is in doubt, every rule about order would only add noise.
  const allKnown = nodes.every(
    ({ deps }, index) => deps.length === new Set(written[index]?.deps).size,
  );
  if (allKnown && checkCycles(nodes, findings, "AP-DEPENDS-CYCLE")) {
    checkOrder(nodes, design.integration?.preflight, findings);
    checkOverlaps(nodes, findings, "AP-WAVE-SCOPE-OVERLAP");
  }

  const checks = entriesOf(design.gates).map(([index, gate]): Check => ({
    ...toCommand(gate),
    id: gate.id ?? `gate-${index + 1}`,
    repo: CURRENT_REPO,
    required: true,
    fix: false,
  }));
  return stated<Plan>({
    ...emptyPlan("design", design.name),
    nodes: addGates(nodes),
    checks,
    budget: stated({ maxDispatches: design.budget?.totalDispatches }),
    offLimits: present(design.offLimits).map((glob): Scope => ({
      repo: CURRENT_REPO,
      // A leading slash would otherwise make the glob match nothing, and so protect nothing.
      path: normalisePath(glob).replace(/^\/(?=.)/, ""),
      syntax: "design",
    })),
    toolchains: usedToolchains(nodes, checks, toolchains),
    label: design.runId,
    problemRef: design.problemRef,
    branch: design.integration?.branch,
    target: design.integration?.target,
  });
}

function usedToolchains(
  nodes: PlanNode[],
  checks: Check[],
  toolchains: Map<string, Toolchain>,
): Plan["toolchains"] {
  const used = new Set([...checks, ...nodes.flatMap(executedBy)].map(({ runtime }) => runtime));
  return [...toolchains].flatMap(([name, { probe }]) => (used.has(name) ? { name, probe } : []));
}
