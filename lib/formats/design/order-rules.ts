import { placeholdersIn } from "../../plan/design/placeholders";
import { dependentsOf, reachable } from "../../plan/graph";
import type { PlanNode } from "../../plan/plan";
import { agentsByWave } from "../../plan/waves";
import { listed } from "../../text/list";
import type { Findings, Subject } from "../findings";

interface Order {
  nodes: PlanNode[];
  before(id: string): Set<string>;
  after(id: string): Set<string>;
}

const about = ({ id, line }: PlanNode): Subject => ({ node: id, line });

/** The rules on what comes before what, for nodes whose dependencies are known and do not loop. */
export function checkOrder(
  nodes: PlanNode[],
  preflight: string | undefined,
  findings: Findings,
): void {
  const deps = new Map(nodes.map((node) => [node.id, node.deps]));
  const dependents = dependentsOf(nodes);
  const order: Order = {
    nodes,
    before: (id) => reachable(deps, id),
    after: (id) => reachable(dependents, id),
  };
  checkHumanGates(order, findings);

  const inWaves = nodes.filter(({ wave }) => wave !== null).map(({ id }) => id);
  if (inWaves.length === 0) return;
  // No id is empty, so the empty one can stand for all the waves together.
  const afterWaves = reachable(
    new Map(dependents).set(
      "",
      inWaves.flatMap((id) => dependents.get(id) ?? []),
    ),
    "",
  );
  const lastGate = checkWaves(order, findings);
  checkWaveless(order, afterWaves, lastGate, findings);

  const first = nodes.find(({ id }) => id === preflight);
  if (preflight !== undefined && (first?.kind !== "script" || afterWaves.has(preflight))) {
    const message = `The preflight, ${preflight}, is not a script node that runs before the waves.`;
    findings.error("SCHEMA", { path: ["integration", "preflight"] }, message, "Name such a node.");
  }
}

function checkHumanGates({ nodes, before, after }: Order, findings: Findings): void {
  for (const gate of nodes.filter(({ kind }) => kind === "human-gate")) {
    const [earlier, later] = [before(gate.id), after(gate.id)];
    const beside = nodes
      .map(({ id }) => id)
      .filter((id) => id !== gate.id && !earlier.has(id) && !later.has(id));
    if (beside.length === 0) continue;
    const message = `The human gate ${gate.id} would not stop ${listed(beside)}.`;
    findings.error(
      "AP-HUMAN-GATE-INSIDE",
      about(gate),
      message,
      "Put every other node before it or after it.",
    );
  }
}

/** Returns the last wave's merge-gate, if it has exactly one. */
function checkWaves({ nodes, before, after }: Order, findings: Findings): PlanNode | undefined {
  const rowsByWave = agentsByWave(nodes);
  const numbers = [...new Set(nodes.flatMap(({ wave }) => wave ?? []))].sort((a, b) => a - b);
  let previous: PlanNode | undefined;
  for (const [index, wave] of numbers.entries()) {
    const rows = rowsByWave.get(wave) ?? [];
    const gates = nodes.filter((node) => node.kind === "merge" && node.wave === wave);
    const gate = gates.length === 1 ? gates[0] : undefined;
    const [subject = {}] = [...gates, ...rows].map(about);

    const expected = (numbers[index - 1] ?? 0) + 1;
    if (wave !== expected) {
      findings.error(
        "SCHEMA",
        subject,
        `There is a wave ${wave} but no wave ${expected}.`,
        "Number the waves from 1, without gaps.",
      );
    }
    if (!gate || rows.length === 0) {
      const message = `Wave ${wave} has ${rows.length === 0 ? "no agents" : `${gates.length} merge-gates`}.`;
      findings.error(
        "AP-WAVE-NO-GATE",
        subject,
        message,
        "Give each wave its agents and exactly one merge-gate.",
      );
    }
    const merged = gate && before(gate.id);
    const based = previous && after(previous.id);
    for (const row of rows) {
      if (merged && !merged.has(row.id)) {
        const message = `${gate.id} would merge wave ${wave} without waiting for ${row.id}.`;
        findings.error(
          "AP-WAVE-NO-GATE",
          about(row),
          message,
          `Make ${gate.id} depend on ${row.id}.`,
        );
      }
      if (previous && !based?.has(row.id)) {
        const message = `${row.id} could start before wave ${previous.wave} is merged.`;
        findings.error("AP-WAVE-NO-BASE", about(row), message, `Make it depend on ${previous.id}.`);
      }
    }
    previous = gate;
  }
  return previous;
}

function checkWaveless(
  { nodes, after }: Order,
  afterWaves: Set<string>,
  lastGate: PlanNode | undefined,
  findings: Findings,
): void {
  const afterAll = lastGate && after(lastGate.id);
  for (const node of nodes.filter(({ wave, kind }) => wave === null && kind !== "human-gate")) {
    if (afterAll && afterWaves.has(node.id) && !afterAll.has(node.id)) {
      const message = `${node.id} has no wave, yet would run in the middle of the waves.`;
      findings.error(
        "AP-WAVE-ORDER",
        about(node),
        message,
        `Make it depend on ${lastGate.id}, or on no wave at all.`,
      );
    }
    if (!afterWaves.has(node.id) && placeholdersIn(node.script?.command).includes("base")) {
      const message = `${node.id} uses {base}, which has no value before the waves.`;
      findings.error(
        "SCHEMA",
        about(node),
        message,
        "Remove it, or run the node after the last merge-gate.",
      );
    }
  }
}
