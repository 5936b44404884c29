import { ANSWER } from "../../plan/design/gate-answers";
import { placeholdersIn } from "../../plan/design/placeholders";
import { entriesOf, pathText } from "../shape";
import { isRecord } from "../source/source";
import { checkAuthor } from "./author-rules";
import { checkStep } from "./commands";
import type { NodeCheck } from "./node-check";
import { findLooseness, notRequired } from "./output-schema";
import { helperCall } from "./to-node";
import type { Toolchain } from "./toolchains";

const FOR_ALL_SCRIPTS = ["name", "runId", "integration", "target", "base"];
const FOR_MERGES = ["wave", "stage", "final", "branches", "discard"];

/** The rules that one node can break by itself. */
export function checkNode(check: NodeCheck, toolchains: Map<string, Toolchain>): void {
  const { node, id, path, findings } = check;
  checkPlacement(check);
  checkCondition(check);
  if (node.kind === "human-gate") return;

  checkRequiredKeys(check);
  checkOutputSchema(check);
  checkSmoke(check);
  checkSwarm(check);
  checkPlaceholders(check);
  checkAuthor(check);
  checkOwnMerge(check);
  if (node.script)
    checkStep(node.script, toolchains, { node: id, path: [...path, "script"] }, findings);
  for (const key of ["setup", "acceptance", "steps"] as const) {
    for (const [index, step] of entriesOf(node[key])) {
      checkStep(step, toolchains, { node: id, path: [...path, key, index] }, findings);
    }
  }
}

function checkRequiredKeys({ node, id, written, reject }: NodeCheck): void {
  const demand = (key: string, code = "SCHEMA"): void => {
    if (written(key) === undefined) reject(code, [], `${id} has no "${key}".`, `Add "${key}".`);
  };
  demand("where");
  demand("writeScope", "AP-NODE-NO-SCOPE");
  if (node.kind === "agent") demand("agentType");
  if (node.kind === "script" || node.kind === "merge-gate")
    demand("script", "AP-SCRIPT-NO-COMMAND");
  else if (node.kind && node.script) {
    reject(
      "SCHEMA",
      ["script"],
      `${id} is an agent, which has no script.`,
      "Remove it, or change the node's kind.",
    );
  }
  if (node.kind === "agent" && node.where === "worktree" && node.writeScope?.length === 0) {
    reject(
      "AP-NODE-NO-SCOPE",
      ["writeScope"],
      `${id} works in a worktree but may write nothing.`,
      "List the globs that it owns.",
    );
  }
}

function checkPlacement({ node, id, hasWaves, written, reject }: NodeCheck): void {
  const { kind, wave, where } = node;
  if (kind === "merge-gate" && where && where !== "primary") {
    reject(
      "AP-GATE-NOT-PRIMARY",
      ["where"],
      `The merge-gate ${id} runs in "${where}".`,
      'Set "where" to "primary".',
    );
  }
  if (kind === "merge-gate" && hasWaves && written("wave") === undefined) {
    reject("SCHEMA", [], `The merge-gate ${id} belongs to no wave.`, 'Add "wave".');
  }
  if (wave === undefined || !kind || kind === "merge-gate") return;
  if (kind !== "agent") {
    reject(
      "SCHEMA",
      ["wave"],
      `${id} is a ${kind}; only agents and merge-gates have a wave.`,
      'Remove "wave".',
    );
  } else if (where && where !== "worktree") {
    reject(
      "SCHEMA",
      ["where"],
      `${id} is in a wave but runs in "${where}".`,
      'Set "where" to "worktree".',
    );
  }
}

function checkCondition({ design, node, id, path, findings, reject }: NodeCheck): void {
  const { when, depends_on, kind, wave } = node;
  if (when && kind === "merge-gate" && wave !== undefined) {
    const message = `Wave ${wave} is merged and checked whatever the condition of ${id} says.`;
    const remedy = "Put the condition on the rows of the wave.";
    findings.warn("SCHEMA", { node: id, path: [...path, "when"] }, message, remedy);
  }
  const read = design.nodes?.find((other) => other?.id === when?.node);
  if (when && read?.kind === "human-gate" && when.field !== ANSWER) {
    const message = `The condition of ${id} never holds: a human gate's result has only "${ANSWER}".`;
    const remedy = `Set "field" to "${ANSWER}".`;
    findings.warn("SCHEMA", { node: id, path: [...path, "when"] }, message, remedy);
  }
  if (when?.node === undefined || depends_on?.includes(when.node)) return;
  const message = `The condition of ${id} reads ${when.node}, which is not a direct dependency.`;
  reject("SCHEMA", ["when"], message, `Add ${when.node} to "depends_on".`);
}

function checkOwnMerge({ node, id, path, findings }: NodeCheck): void {
  const command = node.script?.command;
  if (node.kind !== "merge-gate" || !node.wave || !command || helperCall(command) === "merge")
    return;
  const message = `Wavegate merges wave ${node.wave} itself, so the command of ${id} is not run.`;
  const remedy = 'Put whatever else it does under "gates".';
  findings.warn("SCHEMA", { node: id, path: [...path, "script"] }, message, remedy);
}

function checkOutputSchema(check: NodeCheck): void {
  const { node, id, reject } = check;
  const schema = node.output_schema;
  if (!isRecord(schema) || schema.type !== "object") {
    const message = `${id} does not say what object it returns.`;
    reject(
      "AP-NODE-NO-SCHEMA",
      ["output_schema"],
      message,
      'Give it an "output_schema" of type "object".',
    );
    return;
  }
  for (const { path, problem } of findLooseness(schema, ["output_schema"])) {
    reject(
      "AP-SCHEMA-NOT-STRICT",
      path,
      `In ${id}, ${pathText(path)} ${problem}.`,
      "Spell out every property, and allow no others.",
    );
  }
  const missing = notRequired(schema, keysThatTheRunReads(check));
  if (missing.length > 0) {
    reject(
      "SCHEMA",
      ["output_schema"],
      `The result of ${id} need not have ${missing.join(", ")}.`,
      'Add them to "required".',
    );
  }
}

function keysThatTheRunReads({ design, node, id, hasWaves }: NodeCheck): string[] {
  if (!hasWaves) return [];
  if (id === design.integration?.preflight) return ["linkedWorktree", "dirty", "head"];
  if (node.kind === "merge-gate")
    return ["green", "integrationSha", "targetMoved", "findings", "kept"];
  return node.kind === "agent" && node.where === "worktree" ? ["branch", "baseSha"] : [];
}

function checkSmoke({ node, id, reject }: NodeCheck): void {
  const [hasSteps, skips] = [Boolean(node.steps?.length), Boolean(node.skip?.trim())];
  if (hasSteps && skips)
    reject("SCHEMA", ["skip"], `${id} has both "steps" and "skip".`, "Keep one of them.");
  if (node.role !== "smoke") return;
  if (node.where !== "scratch") {
    reject(
      "AP-SMOKE-NOT-SCRATCH",
      ["where"],
      `The smoke test ${id} runs inside the repository.`,
      'Set "where" to "scratch".',
    );
  }
  if (!hasSteps && !skips) {
    reject(
      "AP-SMOKE-UNDECLARED",
      [],
      `The smoke test ${id} runs nothing.`,
      'Give it "steps", or the reason in "skip".',
    );
  }
}

function checkSwarm({ node, id, reject }: NodeCheck): void {
  if ((node.swarm ?? 1) === 1) return;
  if (node.kind !== "agent" || node.wave === undefined) {
    reject("SCHEMA", ["swarm"], `${id} is a swarm but not an agent in a wave.`, 'Remove "swarm".');
  } else if (!node.acceptance?.length || !node.referee?.agentType) {
    const message = `Nothing can choose among the ${node.swarm} candidates of ${id}.`;
    reject(
      "AP-SWARM-INCOMPLETE",
      ["swarm"],
      message,
      'Give it "acceptance" steps and a "referee" with an "agentType".',
    );
  }
}

function checkPlaceholders({ node, id, hasWaves, reject }: NodeCheck): void {
  if (!hasWaves || node.script?.command === undefined) return;
  const used = placeholdersIn(node.script.command);
  const needed = node.kind === "merge-gate" ? FOR_MERGES : [];
  const known = [...FOR_ALL_SCRIPTS, ...needed];
  const at = ["script", "command"];
  for (const name of used.filter((name) => !known.includes(name))) {
    reject(
      "SCHEMA",
      at,
      `${id} uses {${name}}, which has no value there.`,
      `Its placeholders are: ${known.join(", ")}.`,
    );
  }
  for (const name of needed.filter((name) => !used.includes(name))) {
    reject(
      "SCHEMA",
      at,
      `The merge-gate ${id} does not pass on {${name}}.`,
      `Add {${name}} to its command.`,
    );
  }
}
