import type { Plan, PlanNode } from "./plan";
import { WORKERS, type WorkerKind } from "./worker-choice";

/** What belongs to a role, whoever is dispatched in it. Model and effort belong to the dispatch. */
export interface AgentDefinition {
  name: string;
  description: string;
  prompt: string;
  /** In Claude Code's names: Read, Edit, Write, Glob, Grep, Bash… */
  tools: string[];
  skills: string[];
  maxTurns: number | null;
}

interface Role {
  description: string;
  prompt: string;
  tools: string[];
  maxTurns: number;
  /** No design can change its tools. */
  fixed?: boolean;
}

const BUILDING = ["Read", "Edit", "Write", "Glob", "Grep", "Bash"];
const READING = ["Read", "Glob", "Grep", "Bash"];
/** Leaves out the tools that schedule later work, move to another worktree or wait for a person. */
export const GENERAL_TOOLS =
  "Bash Read Edit Write NotebookEdit Glob Grep Agent Skill WebFetch WebSearch".split(" ");

const OWN_FILES =
  "Change only the files that your task gives you, and check your work before you end.";

const BUILDER: Role = {
  description: "Builds one part of a change, in files that it alone owns.",
  prompt: `You build one part of a larger change while others build theirs. ${OWN_FILES}`,
  tools: BUILDING,
  maxTurns: 120,
};

const ROLES: Record<string, Role> = {
  builder: BUILDER,
  scaffold: {
    ...BUILDER,
    description: "Writes the shared interfaces that a wave builds on.",
    prompt: `You write the shared types and interfaces exactly as specified, and implement nothing behind them. ${OWN_FILES}`,
  },
  merger: {
    ...BUILDER,
    description: "Brings finished parts together.",
    prompt: `You bring finished parts together, keeping what each of them does. ${OWN_FILES}`,
  },
  integrator: {
    description: "Connects what a wave has built.",
    prompt: `You connect parts that others have finished, and add no feature of your own. ${OWN_FILES}`,
    tools: BUILDING,
    maxTurns: 80,
  },
  fixer: {
    description: "Fixes what a review found.",
    prompt: `You fix the findings that you are given, each with the smallest change that settles it. ${OWN_FILES}`,
    tools: BUILDING,
    maxTurns: 80,
  },
  referee: {
    description: "Judges work that others did.",
    prompt:
      "You judge work that others did, by what it does and not by what they say of it. You change no file.",
    tools: READING,
    maxTurns: 60,
  },
  reviewer: {
    description: "Reviews the merged result.",
    prompt:
      "You review merged work. Report only faults that you can point to, each with its place. You change no file.",
    tools: READING,
    maxTurns: 40,
  },
  smoke: {
    description: "Tries the result outside the repository.",
    prompt:
      "You export the result to a scratch folder outside the repository and run the given steps there, in order. Report the first that fails, and repair nothing.",
    tools: ["Read", "Bash"],
    maxTurns: 40,
  },
  runner: {
    description: "Runs one declared command.",
    prompt:
      "You run the one command that you are given, once and unchanged, and report its exit status and output as they are.",
    tools: ["Bash"],
    maxTurns: 3,
    fixed: true,
  },
  author: {
    description: "Writes the script of one step.",
    prompt:
      "You write one script file, to the contract that you are given. You have no shell: it is checked and tried after you end.",
    tools: ["Read", "Write", "Edit", "Glob", "Grep"],
    maxTurns: 30,
    fixed: true,
  },
};

/** What a plan says about the agent of one dispatch. */
export type AgentChoice = Pick<PlanNode, "role"> &
  Partial<Pick<PlanNode, "agentType" | "tools" | "skills" | "model" | "effort" | "where">>;

/** The one source of agents, for dispatch and for `install`. `own` is a hand-written definition. */
export function defineAgent(
  { role, agentType, tools, skills }: AgentChoice,
  own: Partial<AgentDefinition> = {},
): AgentDefinition {
  const { fixed, ...defaults } = ROLES[role] ?? BUILDER;
  // A plan that names no agent type has chosen no limits, so only the run's budget binds a builder.
  const open = !agentType && defaults.tools === BUILDING;
  const usual = { ...defaults, ...(open && { tools: GENERAL_TOOLS, maxTurns: null }), ...own };
  return {
    ...usual,
    name: agentType ?? role,
    tools: fixed ? defaults.tools : (tools ?? usual.tools),
    skills: skills ?? own.skills ?? [],
  };
}

/** Who is dispatched for `node`: for a swarm, its referee. */
export function agentChoiceOf(plan: Plan, node: PlanNode): AgentChoice {
  if (node.role === "author") return { ...node, agentType: `${plan.name}-author` };
  if (!node.swarm) return node;
  const { refereeType: agentType, refereeModel: model } = node.swarm;
  const { tools, skills } = plan.nodes.find((other) => other.agentType === agentType) ?? {};
  return { role: "referee", agentType, model, tools, skills };
}

/** A plan's model, unless it is one of Claude's and the worker has models of its own. */
export function modelFor(worker: WorkerKind, model: string | undefined): string | undefined {
  const isClaudes = /^(haiku$|sonnet$|opus$|fable$|claude-)/.test(model ?? "");
  return isClaudes && WORKERS[worker].ownModels ? undefined : model;
}

/** The run's model is one of the run's worker, so a node with another worker does not get it. */
export function runModelFor(
  worker: WorkerKind,
  settings: { worker: { kind: WorkerKind }; model?: string },
): string | undefined {
  return worker === settings.worker.kind ? settings.model : undefined;
}

export function agentPath(type: string): string {
  return `.claude/agents/${type}.md`;
}

/** A type that does not start with the design's name is the repository's own to define. */
export function isForeign(plan: Plan, type: string): boolean {
  return !type.startsWith(`${plan.name}-`);
}
