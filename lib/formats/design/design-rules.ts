import { wordsOf } from "../../plan/design/authored-step";
import type { Findings } from "../findings";
import { entriesOf, present } from "../shape";
import { partOf } from "../source/source";
import { checkStep, isChained } from "./commands";
import type { NodeCheck } from "./node-check";
import type { Design, DesignNode } from "./schema";
import { stepsFolder, type Toolchain } from "./toolchains";

/** The rules for the keys beside `nodes`. */
export function checkTopLevel(
  design: Design,
  hasWaves: boolean,
  toolchains: Map<string, Toolchain>,
  findings: Findings,
): void {
  const lacks = (key: string): boolean => (partOf(findings.source, [key]).value ?? null) === null;
  if (hasWaves && (lacks("gates") || design.gates?.length === 0)) {
    const message = "The design has waves, but no checks to end them.";
    findings.error(
      "AP-GATES-UNDECLARED",
      { path: ["gates"] },
      message,
      'List at least one command under "gates".',
    );
  }
  if (hasWaves && lacks("integration")) {
    const message = "The design has waves, but no branch to collect them on.";
    findings.error(
      "SCHEMA",
      {},
      message,
      'Add "integration" with "branch", "target" and "preflight".',
    );
  }
  const { branch, target } = design.integration ?? {};
  if (branch && branch === target) {
    const message = `${branch} is both the collecting branch and the target.`;
    findings.error("SCHEMA", { path: ["integration"] }, message, "Collect on a branch of its own.");
  }
  for (const [name, toolchain] of Object.entries(design.toolchains ?? {})) {
    if (!isChained(toolchain?.version ?? "")) continue;
    const message = `The probe of the ${name} toolchain is not one plain command.`;
    findings.error(
      "SCHEMA",
      { path: ["toolchains", name] },
      message,
      "Remove any ; | & or substitution.",
    );
  }
  checkGates(design, toolchains, findings);
}

function checkGates(design: Design, toolchains: Map<string, Toolchain>, findings: Findings): void {
  const ids = new Set<string | undefined>();
  for (const [index, gate] of entriesOf(design.gates)) {
    const subject = { path: ["gates", index] };
    checkStep(gate, toolchains, subject, findings);
    if (gate.id && ids.has(gate.id)) {
      findings.error(
        "DUPLICATE-ID",
        subject,
        `Two gates are named ${gate.id}.`,
        "Rename one of them.",
      );
    }
    ids.add(gate.id);
    if (wordsOf(gate.command ?? "").some((word) => word.includes(stepsFolder(design.name)))) {
      const message = `The gate ${gate.id} runs an authored step, which a clean worktree lacks.`;
      findings.error("AP-AUTHOR-KIND", subject, message, "Run a committed script instead.");
    }
  }
}

/** Nodes of one `agentType` share one agent definition, so they must agree on it. */
export function checkAgentTypes(checks: NodeCheck[]): void {
  const firstOfType = new Map<string, NodeCheck>();
  for (const check of checks) {
    const { design, node, id, hasWaves, reject } = check;
    const type = node.agentType;
    if (!type) continue;

    const first = firstOfType.get(type) ?? check;
    firstOfType.set(type, first);
    if (definitionOf(first.node) !== definitionOf(node)) {
      const message = `${first.id} and ${id} are both of type ${type}, but differ in role, tools or skills.`;
      reject(
        "AP-AGENT-CONFLICT",
        ["agentType"],
        message,
        "Make them agree, or give one another type.",
      );
    }
    if (
      hasWaves &&
      design.name &&
      (node.tools || node.skills) &&
      !type.startsWith(`${design.name}-`)
    ) {
      const message = `${id} sets tools or skills on ${type}, an agent that this design does not define.`;
      reject(
        "AP-AGENT-KEYS-UNAPPLIED",
        ["agentType"],
        message,
        `Remove them, or use a type that starts with "${design.name}-".`,
      );
    }
  }
}

function definitionOf({ role = "builder", tools, skills }: DesignNode): string {
  return JSON.stringify([role, ...[tools, skills].map((names) => names && present(names).sort())]);
}
