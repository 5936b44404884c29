import { requireInPlace } from "../draft/repos";
import { UserError } from "../plan/user-error";
import type { Run } from "../run/run";
import { loadRun, watchRun } from "../store/runs";
import { launchHeld } from "./launch";
import { recordDecision, type Decider } from "./record-decision";

/** Returns once the user's branch holds the work or the pull request is open; else throws. */
export async function landRun(
  id: string,
  { squash, pr }: { squash?: boolean; pr?: boolean },
  decider: Decider,
): Promise<Run> {
  if (squash && pr) {
    throw new UserError("Choose --squash or --pr. A pull request is squashed where it is merged.");
  }
  requireInPlace(await loadRun(id));
  const lander = launchHeld("lander.js", id, [pr ? "pr" : squash ? "squash" : "merge"]);
  await recordDecision(id, { kind: "land", process: lander.process }, decider).finally(
    lander.release,
  );

  for await (const run of watchRun(id)) {
    if (run.landing) continue;
    if (run.landingRefusal) throw new UserError(run.landingRefusal.reason);
    break;
  }
  return loadRun(id);
}
