import type { ListedTask } from "../../plan/task-list";

/** A task as its list gives it, in whichever format. */
export interface Task extends Omit<ListedTask, "node"> {
  /** Word for word. */
  text: string;
  /** Neighbours with equal sections may share a worker, which is named after it. */
  section: { key: string; name: string };
  /** Neighbours with equal marks may run side by side, by their author's word. */
  parallel?: string;
  /** It never shares a worker. */
  alone?: boolean;
  /** Those of its files that may be in any folder. */
  unplaced?: string[];
  dependsOn: string[];
  /** The lines of the check boxes that say that it is done. */
  boxes: number[];
}

export interface WrittenList {
  title?: string;
  tasks: Task[];
  context: string;
  /** Its dependencies are stated as data, not found in prose, so a wrong one is an error. */
  exactDependencies: boolean;
}

/** Lists repeat numbers, as when each section counts from 1, or give none. */
export function withOwnIds(tasks: Task[]): Task[] {
  const written = new Set(tasks.map(({ id }) => id));
  const uses = new Map<string, number>();
  return tasks.map((task, index) => {
    const base = task.id || `task-${index + 1}`;
    let use = uses.get(base) ?? 0;
    let id: string;
    do id = ++use === 1 ? base : `${base}-${use}`;
    while (id !== task.id && written.has(id));
    uses.set(base, use);
    return { ...task, id };
  });
}
