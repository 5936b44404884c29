import { readFileAt } from "../git/repository";
import {
  agentPath,
  agentChoiceOf,
  isForeign,
  modelFor,
  runModelFor,
  type AgentChoice,
} from "../plan/agents";
import { readAgentFile } from "../plan/design/agent-file";
import { subtasksOf, servedId, usesWorker } from "../plan/design/subtasks";
import type { Finding } from "../plan/finding";
import type { Plan } from "../plan/plan";
import type { RunRepo } from "../run/proposal";
import type { Settings } from "../settings/settings";
import { BACKENDS } from "../workers/backends";

/** Whatever a plan says about its agents that will not reach them. */
export async function agentWarnings(
  plan: Plan,
  settings: Settings,
  repo: RunRepo,
): Promise<Finding[]> {
  const dispatches = plan.nodes
    .flatMap((node) => [node, ...subtasksOf(node)])
    .filter(usesWorker)
    .map((node) => ({
      ...agentChoiceOf(plan, node),
      node: servedId(node),
      kind: node.worker ?? settings.worker.kind,
    }));
  const defined = dispatches.filter(({ agentType, tools, skills }) => agentType ?? tools ?? skills);
  const shortfalls = unique(defined.map(({ kind }) => BACKENDS[kind].shortfall));
  const unknown = dispatches.filter(({ kind, model }) => modelFor(kind, model) !== model);

  const warnings = shortfalls.map((message) => ({
    code: "AGENT-KEY-UNSUPPORTED",
    message,
    remedy: "Ownership and the budget still hold. For the whole definition, use --worker claude.",
  }));
  if (unknown.length > 0) {
    const instead = unique(unknown.map(({ kind }) => runModelFor(kind, settings) ?? "its default"));
    warnings.push({
      code: "AGENT-KEY-UNSUPPORTED",
      message: `The models of ${unique(unknown.map(({ node }) => node)).join(", ")} are Claude's, so their worker uses ${instead.join(" or ")} instead.`,
      remedy: "Choose one with --model, or use --worker claude.",
    });
  }
  warnings.push(...(await undefinedTypes(plan, defined, repo)));
  return warnings.map((warning) => ({ ...warning, severity: "warning" }));
}

async function undefinedTypes(
  plan: Plan,
  choices: AgentChoice[],
  repo: RunRepo,
): Promise<Pick<Finding, "code" | "message" | "remedy">[]> {
  const types = unique(choices.map(({ agentType }) => agentType));
  const warnings = [];
  for (const type of types.filter((one) => isForeign(plan, one))) {
    const text = await readFileAt(repo, repo.base, agentPath(type));
    if (text !== null && readAgentFile(text)) continue;
    const fault = text === null ? "is not in the base commit" : "has no readable frontmatter";
    warnings.push({
      code: "AGENT-UNDEFINED",
      message: `${agentPath(type)} ${fault}, so ${type} gets the defaults of its role.`,
      remedy: `Commit that file, or start the type with "${plan.name}-".`,
    });
  }
  return warnings;
}

function unique(values: (string | undefined)[]): string[] {
  return [...new Set(values.flatMap((value) => value ?? []))];
}
