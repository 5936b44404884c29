import { activitiesIn, type Activity } from "../process/activity";
import { activityFolder } from "../store/paths";

export type { Activity };

/** The set-up commands, checks and scripts that a run is waiting for. */
export function activitiesOf(run: string): Promise<Activity[]> {
  return activitiesIn(activityFolder(run));
}
