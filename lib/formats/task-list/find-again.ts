// A list may have been edited since it was read. Numbers shift then, so a task is known by its title.
import type { ListedTask } from "../../plan/task-list";

export type Named = Pick<ListedTask, "id" | "title">;

/** Those of `tasks` that were `wanted`, in the list as it was `before`. */
export function findAgain<Task extends Named>(
  tasks: Task[],
  wanted: Named[],
  before: Named[] = wanted,
): Task[] {
  const [now, then] = [soleTitles(tasks), soleTitles(before)];
  const isLandmark = (title: string): boolean => !!now.get(title) && !!then.get(title);
  const ids = new Set(wanted.map(({ id }) => id));
  const places = new Set(placesIn(before, isLandmark).filter((_, at) => ids.has(before[at]!.id)));
  return placesIn(tasks, isLandmark).flatMap((place, at) => (places.has(place) ? tasks[at]! : []));
}

function soleTitles(tasks: Named[]): Map<string, boolean> {
  const isSole = new Map<string, boolean>();
  for (const { title } of tasks) isSole.set(title, !isSole.has(title));
  return isSole;
}

/** Lists repeat titles such as "Write tests". Each is told by the last title above that is no repeat. */
function placesIn(tasks: Named[], isLandmark: (title: string) => boolean): string[] {
  let landmark: string | null = null;
  const counts = new Map<string, number>();
  return tasks.map(({ title }) => {
    if (isLandmark(title)) {
      landmark = title;
      counts.clear();
    }
    counts.set(title, (counts.get(title) ?? 0) + 1);
    return JSON.stringify([landmark, title, counts.get(title)]);
  });
}
