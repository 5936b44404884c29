import type { Plan } from "../../plan/plan";
import { Uneditable } from "./apply-change";
import type { Change } from "./change";
import { agentIn, append, entriesIn, listIn, removeFrom, type Entry } from "./entries";

interface Move {
  node: string;
  wave: number;
}

/** Puts an agent into another wave, which is made if it is new. The other waves keep their numbers. */
export function waveChanges(root: Entry, plan: Plan | null, { node, wave }: Move): Change[] {
  const agent = agentIn(root, node);
  if (plan?.format === "contract") return dependencyChanges(agent, plan, { node, wave });
  const waves = entriesIn(root, "waves");
  const source = waves.find(({ at }) => at[1] === agent.at[1]);
  const target = waves.find(({ value }) => Number(value.number) === wave);
  if (!source || source === target) return [];

  const rows = entriesIn(root, "file_ownership")
    .concat(entriesIn(root, "wiring"))
    .filter(({ value }) => String(value.agent).trim() === node && "wave" in value)
    .map(({ at }): Change => ({ op: "set", path: [...at, "wave"], value: wave }));
  const arrival = target
    ? append(target, "agents", agent.value)
    : append(root, "waves", { number: wave, agents: [agent.value] });
  // A wave that says more than its number and its agents stays, so that none of that is lost.
  const isSpent = listIn(source, "agents").length === 1 && Object.keys(source.value).length <= 2;
  const departure: Change[] = isSpent
    ? [{ op: "remove", path: source.at }]
    : removeFrom(source, "agents", (item) => item === agent.value);
  return [...rows, arrival, ...departure];
}

/** A contract's waves are computed, so a task moves by what it waits for. */
function dependencyChanges(task: Entry, plan: Plan, { node, wave }: Move): Change[] {
  const tasks = plan.nodes.filter(({ declared }) => declared);
  const waveOf = (id: unknown): number => tasks.find((one) => one.id === String(id))?.wave ?? 0;
  if (wave <= waveOf(node)) {
    const changes = removeFrom(task, "deps", (id) => waveOf(id) >= wave);
    if (changes.length > 0 || wave === waveOf(node)) return changes;
    throw new Uneditable(
      `${node} waits for a shared file or a free worker, so it cannot start earlier.`,
    );
  }
  const waitsForIt = (id: string): boolean =>
    id === node || (tasks.find((one) => one.id === id)?.deps.some(waitsForIt) ?? false);
  const before = tasks.find(({ id }) => waveOf(id) === wave - 1 && !waitsForIt(id));
  if (before) return [append(task, "deps", before.id)];
  throw new Uneditable(`Wave ${wave - 1} holds no task that ${node} could wait for.`);
}
