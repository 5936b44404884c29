import { modelFor, runModelFor } from "../plan/agents";
import type { Usage } from "../plan/budget";
import { usesWorker } from "../plan/design/subtasks";
import type { Finding } from "../plan/finding";
import type { Plan, PlanNode } from "../plan/plan";
import type { Report } from "../plan/report";
import type { CommandResult } from "../plan/work";
import type { Settings } from "../settings/settings";
import { checkLines, nodeCommands, type CommandLine } from "./commands";
import type { MeterView } from "./meter";
import type { NodeConversation } from "./node-conversation";
import { lookOf, pathLabel, titleOf, waveTitle } from "./node-names";
import type { NodeLook } from "./scene";
import type { Mark } from "./states";
import type { StepView } from "./step-view";

export interface NodeRef {
  id: string;
  title: string;
}

export interface SubtaskLine extends NodeRef {
  mark: Mark;
  remark?: string;
}

export interface AttemptView {
  number: number;
  mark: Mark;
  message?: string;
  model?: string;
  /** Where it is or was, if that is not this machine. */
  machine?: string;
  usage: Usage;
}

/** What a run adds to a node's details, once the node has started. */
export interface NodeWork {
  attempts: AttemptView[];
  /** Absent when only commands ran. */
  spent?: Usage;
  meters: MeterView[];
  changes: { path: string; status: "A" | "M" | "D"; outside: boolean }[];
  report?: Report;
  /** What the audit thinks a reviewer should know. */
  notes: string[];
  worktree?: string;
  ref?: string;
}

export interface NodeDetails extends NodeRef {
  look: NodeLook;
  kind: string;
  mark?: Mark;
  findings: Finding[];
  what: string;
  where: { place?: string; owns: { path: string; action?: string }[] };
  when: { wave?: string; after: NodeRef[]; before: NodeRef[]; reason?: string; condition?: string };
  how: { facts: [label: string, value: string][]; commands: CommandLine[]; schema?: string };
  brief?: { text: string; caption: string };
  work?: NodeWork;
  conversation?: NodeConversation;
  /** It is running, and can be stopped alone. */
  canStop?: boolean;
  /** How the commands ended that a run has executed for it. */
  commands?: CommandResult[];
  step?: StepView;
  subtasks?: SubtaskLine[];
  /** What it answered, as JSON. */
  result?: string;
  /** Why Wavegate skipped it. */
  skipped?: string;
}

const KINDS = { agent: "Agent", script: "Script", merge: "Merge", "human-gate": "Human gate" };

const PLACES = {
  worktree: "Its own git worktree",
  primary: "A checkout of the result so far",
  scratch: "A scratch export, outside the repository",
};

export function detailsOf(
  plan: Plan,
  node: PlanNode,
  findings: Finding[],
  settings?: Settings,
): NodeDetails {
  const refs = (nodes: PlanNode[]): NodeRef[] =>
    nodes.map((other) => ({ id: other.id, title: titleOf(other) }));
  const works = node.kind === "agent" || node.kind === "script";
  const { when, wave, outputSchema } = node;
  return {
    id: node.id,
    title: titleOf(node),
    look: lookOf(node),
    kind: node.kind === "agent" ? `Agent · ${node.role}` : KINDS[node.kind],
    findings: findings.filter((finding) => finding.node === node.id),
    what: node.task,
    where: {
      place: works ? PLACES[node.where] : undefined,
      owns: node.owns.map((scope) => ({ path: pathLabel(scope), action: scope.action })),
    },
    when: {
      wave: wave === null || node.kind === "human-gate" ? undefined : waveTitle(wave),
      after: refs(plan.nodes.filter(({ id }) => node.deps.includes(id))),
      before: refs(plan.nodes.filter(({ deps }) => deps.includes(node.id))),
      reason: reasonOf(node),
      condition: when && `${when.node}.${when.field} is ${JSON.stringify(when.equals)}`,
    },
    how: {
      facts: howFacts(node, settings),
      commands: [...nodeCommands(node), ...(node.kind === "merge" ? checkLines(plan) : [])],
      schema: outputSchema && JSON.stringify(outputSchema, null, 2),
    },
  };
}

function reasonOf({ deferred }: PlanNode): string | undefined {
  if (deferred?.cause === "max-workers")
    return "The earlier wave already has as many workers as the budget allows.";
  return (
    deferred && `It shares ${deferred.path} with ${deferred.node}, so it waits for a later wave.`
  );
}

function howFacts(node: PlanNode, settings?: Settings): [string, string][] {
  const agent = usesWorker(node);
  const kind = node.worker ?? settings?.worker.kind;
  const modelOf = (named: string | undefined): string => {
    const model = kind
      ? (modelFor(kind, named) ?? (settings && runModelFor(kind, settings)))
      : named;
    return model ?? "The worker's default";
  };
  const author = node.script?.author;
  const facts: [string, string | false | undefined][] = [
    ["Worker", agent && (node.worker ?? settings?.workerLabel ?? settings?.worker.kind)],
    ["Model", agent && modelOf(node.model)],
    ["Effort", agent && (node.effort ?? settings?.effort)],
    ["Agent type", agent && node.agentType],
    [
      "Swarm",
      node.swarm &&
        node.swarm.size > 1 &&
        `${node.swarm.size} candidates, judged by ${node.swarm.refereeType}`,
    ],
    ["Referee's model", node.swarm && modelOf(node.swarm.refereeModel)],
    ["Tools", node.tools?.join(", ")],
    ["Skills", node.skills?.join(", ")],
    ["Inputs", node.inputs?.join(", ")],
    ["Toolchain", !node.script?.builtIn && node.script?.runtime],
    ["Expected exit", !node.script?.builtIn && node.script?.expectExit.join(", ")],
    ["Authored at", author?.path],
    ["Purpose", author?.purpose],
    ["Author", author?.model],
    ["Retries", author && `${author.retries}, if it fails its verification`],
    ["Skipped", node.skip],
  ];
  return facts.flatMap(([label, value]) => (value ? [[label, value]] : []));
}
