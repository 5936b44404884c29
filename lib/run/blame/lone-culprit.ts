// The common case, in at most six runs among eight changes: one change fails the check by itself.
import type { FailedWave, Suspect } from "./failed-wave";
import { pointsInto, symptomsOf } from "./symptoms";
import type { Trials } from "./trials";

/** Whether each confirming run is of the accused alone, or of all the others. It has no period. */
const CONFIRMATIONS = [false, true, true, false, true, true];
/** What is left of six after the search. */
const AFTER_SEARCH = 3;

/**
 * Only where the wave has one change, the output leads into one, or there is no output. A failure
 * that is printed and leads nowhere is what a flaky test looks like, and needs more proof.
 */
export async function findLoneCulprit(wave: FailedWave, trials: Trials): Promise<string | null> {
  const failure = symptomsOf(wave.output);
  trials.seek(failure);
  const isSilent = failure.lines.size === 0;
  const traced = wave.suspects.filter(({ changed }) => pointsInto([...failure.lines], changed));
  const searches = isSilent || wave.suspects.length === 1;
  const [accused, second] = searches ? await halve(wave.suspects, trials) : traced;
  if (!accused || second) return null;

  const others = wave.suspects.flatMap(({ id }) => (id === accused.id ? [] : id));
  for (const other of others) if (await wave.refersTo(accused.id, other)) return null;
  const searched = trials.runs;
  const confirmations = isSilent
    ? Math.max(AFTER_SEARCH, CONFIRMATIONS.length - searched)
    : Infinity;
  for (const alone of CONFIRMATIONS.slice(0, confirmations)) {
    const outcome = await trials.afresh(alone ? [accused.id] : others);
    if (outcome !== (alone ? "same" : "passes")) return null;
  }
  return accused.id;
}

async function halve(suspects: Suspect[], trials: Trials): Promise<Suspect[]> {
  if (suspects.length < 2) return suspects;
  const half = suspects.slice(0, suspects.length >> 1);
  const fails = (await trials.outcome(half.map(({ id }) => id))) === "same";
  return halve(fails ? half : suspects.slice(half.length), trials);
}
