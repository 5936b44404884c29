// From tasks to workers. The list runs as written: no two tasks are guessed to be independent.
import { groupBy } from "../../collections/group-by";
import { Claims } from "../../plan/claims";
import { CURRENT_REPO, type PlanNode, type Scope } from "../../plan/plan";
import { wholeRepository } from "../../plan/protected";
import type { WaitReason } from "../../plan/task-list";
import { stated } from "../reading";
import type { Task } from "./task";

export interface Worker {
  node: PlanNode;
  tasks: Task[];
  reason: WaitReason;
}

/** The tasks of each worker of one wave. */
type Wave = Task[][];

/** `tasks` are in working order, finished ones included. `plan` is the list's own path. */
export function workersFor(tasks: Task[], plan: string[]): Worker[] {
  const names = new Map<string, number>();
  const workers: Worker[] = [];
  let earlier: string[] = [];
  for (const wave of wavesFor(tasks)) {
    const made = wave.map((own): Worker => {
      const name = wave.length > 1 ? own[0]!.id : own[0]!.section.name;
      let id = name;
      while (names.has(id)) id = `${name}-${names.set(name, (names.get(name) ?? 0) + 1).get(name)}`;
      names.set(id, 1);
      const node = nodeFor(id, own, wave.length > 1 ? [] : roomFor(own, plan));
      return {
        node: { ...node, deps: earlier },
        tasks: own,
        reason: reasonFor(own[0]!, workers.at(-1)),
      };
    });
    // The first of a wave stands for it, which keeps the number of links linear.
    earlier = made.length > 50 ? made.slice(0, 1).map(idOf) : made.map(idOf);
    workers.push(...made);
  }
  return workers;
}

const idOf = ({ node }: Worker): string => node.id;

function reasonFor(task: Task, before: Worker | undefined): WaitReason {
  if (task.dependsOn.length > 0) return "dependency";
  const previous = before?.tasks.at(-1);
  if (!previous || task.parallel === undefined || task.parallel !== previous.parallel)
    return "as-listed";
  return task.files.length > 0 && previous.files.length > 0 ? "shared-file" : "unnamed-files";
}

/** What a worker that is alone in its wave owns beyond the paths that its tasks give. */
function roomFor(tasks: Task[], plan: string[]): Scope[] {
  if (tasks.some(({ files }) => files.length === 0)) return [wholeRepository(plan)];
  const names = new Set(tasks.flatMap(({ unplaced = [] }) => unplaced));
  return [...names].map((name) => ({ repo: CURRENT_REPO, path: `**/${name}`, syntax: "path" }));
}

function scopesOf({ files, line }: Task): Scope[] {
  return files.map((path) =>
    stated({ repo: CURRENT_REPO, path, syntax: "path", line: line ?? undefined }),
  );
}

function nodeFor(id: string, tasks: Task[], wide: Scope[]): PlanNode {
  const named = new Map(tasks.flatMap(scopesOf).map((scope) => [scope.path, scope]));
  const summary =
    tasks.length === 1 ? tasks[0]?.title : `${tasks[0]?.title}, and ${tasks.length - 1} more`;
  return stated<PlanNode>({
    id,
    kind: "agent",
    declared: true,
    role: "builder",
    wave: null,
    deps: [],
    task: [summary, ...tasks.map(({ text }) => text)].join("\n\n"),
    owns: [...wide, ...named.values()],
    where: "worktree",
    line: tasks[0]?.line ?? undefined,
  });
}

function wavesFor(tasks: Task[]): Wave[] {
  const waves: Wave[] = [];
  for (const neighbours of parallelNeighbours(tasks)) {
    for (const wave of sideBySide(neighbours)) {
      const [last, own] = [waves.at(-1), wave[0] ?? []];
      const shared = last?.length === 1 && wave.length === 1 ? last[0] : undefined;
      if (shared && !own[0]?.alone && shared[0]?.section.key === own[0]?.section.key)
        shared.push(...own);
      else waves.push(wave);
    }
  }
  return waves;
}

/** The open tasks, in rows of those that their author marks as parallel and that name their files. */
function parallelNeighbours(tasks: Task[]): Task[][] {
  const rows: Task[][] = [];
  let mark: string | undefined;
  for (const task of tasks) {
    const own = task.done || task.files.length > 0 ? task.parallel : undefined;
    if (own === undefined || own !== mark) rows.push([]);
    if (!task.done) rows.at(-1)?.push(task);
    mark = own;
  }
  return rows.filter((row) => row.length > 0);
}

/** Tasks that share a file or a dependency share a worker or, if they cannot, take turns. */
function sideBySide(row: Task[]): Wave[] {
  if (row.length === 1) return [[row]];
  const claims = new Claims();
  const position = new Map(row.map(({ id }, index) => [id, index]));
  const linked = row.map((task, index) => {
    const node = nodeFor(task.id, [task], []);
    const owners = node.owns.flatMap((scope) =>
      [...claims.against(scope)].map((claim) => claim.node.id),
    );
    claims.add(node);
    return [...owners, ...task.dependsOn].flatMap((id) => {
      const other = position.get(id) ?? index;
      return other < index ? other : [];
    });
  });

  if (row[0]?.alone) {
    const turns: number[] = [];
    for (const others of linked)
      turns.push(others.reduce((turn, other) => Math.max(turn, turns[other]! + 1), 0));
    return groupsOf(row, (index) => turns[index]).map((tasks) => tasks.map((task) => [task]));
  }
  const leaders = row.map((_, index) => index);
  const leaderOf = (index: number): number => {
    while (leaders[index] !== index) index = leaders[index] = leaders[leaders[index]!]!;
    return index;
  };
  linked.forEach((others, index) =>
    others.forEach((other) => (leaders[leaderOf(index)] = leaderOf(other))),
  );
  return [groupsOf(row, leaderOf)];
}

function groupsOf(row: Task[], keyAt: (index: number) => unknown): Task[][] {
  return [...groupBy(row, (_, index) => keyAt(index)).values()];
}
