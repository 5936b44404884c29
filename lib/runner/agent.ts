import type { AttemptSpec } from "../attempt/spec";
import { readFileAt } from "../git/repository";
import {
  agentPath,
  agentChoiceOf,
  defineAgent,
  isForeign,
  modelFor,
  runModelFor,
} from "../plan/agents";
import type { PlanNode } from "../plan/plan";
import { nodeRun, type Run } from "../run/run";

/** Who is dispatched for a node, and with which model. */
export async function chooseAgent(
  run: Run,
  node: PlanNode,
): Promise<Pick<AttemptSpec, "role" | "worker" | "agent" | "model" | "effort" | "mcp">> {
  const { plan, settings, repos } = run.proposal;
  const choice = agentChoiceOf(plan, node);
  const { role, agentType: type } = choice;
  const kind = node.worker ?? settings.worker.kind;
  // From the base commit, which the approval covers and no worker can change.
  const file =
    type && isForeign(plan, type) && (await readFileAt(repos[0], repos[0].base, agentPath(type)));
  const own = file ? (await import("../plan/design/agent-file")).readAgentFile(file) : null;
  return {
    role,
    worker: { ...settings.worker, kind },
    agent: defineAgent(choice, own ?? {}),
    model:
      nodeRun(run, node.id).model ?? modelFor(kind, choice.model) ?? runModelFor(kind, settings),
    effort: choice.effort ?? settings.effort,
    mcp: settings.mcp,
  };
}
