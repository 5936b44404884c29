import { finishedTasks } from "../../run/finished-tasks";
import type { Run } from "../../run/run";
import type { Stage } from "../../run/stages";
import type { Surprise } from "./surprise";

/** A list may say that part of a task is for a person, which belongs at the gate after it. */
export function personSteps(run: Run, { nodes }: Stage): Surprise[] {
  const ids = nodes.map(({ id }) => id);
  return finishedTasks(run, ids)
    .filter(({ hasStepForPerson }) => hasStepForPerson)
    .map(({ id, title, report }) => ({
      tone: "warn",
      glyph: "flag",
      title: `${id} has a step for you`,
      detail: "Its plan says that no worker can do all of it. Do or check that part first.",
      lines: [title, report?.notes].flatMap((text) => (text ? { text } : [])),
    }));
}
