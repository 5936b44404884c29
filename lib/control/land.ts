import { requireInPlace } from "../draft/repos";
import { UserError } from "../plan/user-error";
import { conflictIn, type LandingChoices } from "../run/landing";
import type { Run } from "../run/run";
import { loadRun, watchRun } from "../store/runs";
import { refuseUnrecorded } from "./edits";
import { launchHeld } from "./launch";
import { recordDecision, type Decider } from "./record-decision";
import { refuseEndedParent, updateFollowers } from "./update";

/** A page sends one decision at a time, so it could not stop a landing that it waits for. */
const PAGE_WAITS_MS = 1_500;

/** Returns once the user's branch holds the work or the pull request is open; else throws. */
export async function landRun(
  id: string,
  { withoutSending, ...choices }: LandingChoices & { withoutSending?: boolean },
  decider: Decider,
): Promise<Run> {
  const conflict = conflictIn(choices);
  if (conflict) throw new UserError(conflict);
  const before = await loadRun(id);
  requireInPlace(before);
  await refuseUnrecorded(before, "land");
  await refuseEndedParent(before);
  const lander = launchHeld("lander.js", id);
  await recordDecision(
    id,
    { kind: "land", process: lander.process, choices, withoutSending },
    decider,
  ).finally(lander.release);

  const onPage = decider.by === "dashboard";
  const ended = untilLandingEnds(id).then(async (landed) => {
    await updateFollowers(landed, decider.by).catch(console.error);
    return landed;
  });
  if (onPage) ended.catch(console.error);
  const run = await (onPage ? untilLandingEnds(id, AbortSignal.timeout(PAGE_WAITS_MS)) : ended);
  if (run.landingRefusal && !onPage) throw new UserError(run.landingRefusal.reason);
  return run;
}

export async function untilLandingEnds(id: string, signal?: AbortSignal): Promise<Run> {
  for await (const run of watchRun(id, signal)) if (!run.landing) return run;
  return loadRun(id);
}
