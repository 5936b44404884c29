// A worker's change often fails alone because it needs another's. So blame does not look for a small
// part of the wave that fails: it finds the largest part that passes, and asks what breaks that.
import type { FailedWave } from "./failed-wave";
import { findLoneCulprit } from "./lone-culprit";
import {
  givesReason,
  missesFrom,
  namesFile,
  pointsInto,
  reportsOutage,
  symptomsOf,
  type Symptoms,
} from "./symptoms";
import { Trials } from "./trials";
import type { Blame } from "./verdict";

/**
 * Whether each confirming run includes the accused. The order has no period, so a check that fails
 * every second or third time cannot follow it.
 */
const CONFIRMATIONS = [true, false, false, true, false, true, true, false, false, true];
/** Enough where the output also leads into the files of the accused. */
const TRACED_CONFIRMATIONS = 4;

type Finding = Pick<Blame, "verdict" | "buildsOn"> & { nodes?: string[] };
const CANNOT_TELL: Finding = { verdict: "cannot-tell" };
const FLAKY: Finding = { verdict: "flaky" };

const without = (all: string[], some: string[]): string[] => all.filter((id) => !some.includes(id));

/** Names a worker only where repeated runs agree. A wrong name is worse than none. */
export async function findBlame(wave: FailedWave): Promise<Omit<Blame, "check">> {
  const trials = new Trials(wave.attempt, 30 + 6 * wave.suspects.length);
  const lone = await findLoneCulprit(wave, trials);
  if (lone) return { verdict: "culprit", nodes: [lone], buildsOn: [], runs: trials.runs };

  const finding = (await blameSurroundings(wave, trials)) ?? (await blameWorkers(wave, trials));
  const nodes = wave.suspects.map(({ id }) => id).filter((id) => finding.nodes?.includes(id));
  return { ...finding, nodes, runs: trials.runs };
}

/** `null` when the failure repeats, and the tree without the wave does not have it. */
async function blameSurroundings(wave: FailedWave, trials: Trials): Promise<Finding | null> {
  const first = symptomsOf(wave.output);
  const again = await trials.run(wave.suspects.map(({ id }) => id));
  if (!again) return FLAKY;
  trials.seek(first);
  trials.seek(again);

  const base = await trials.run([]);
  if (!base) return wave.suspects.length === 0 ? FLAKY : null;
  if (!(await trials.run([]))) return FLAKY;

  const within = (part: Symptoms, whole: Symptoms): boolean =>
    [...part.complaints].every((line) => whole.complaints.has(line));
  const shared = [...first.complaints].filter((line) => again.complaints.has(line));
  const addsNothing =
    shared.every((line) => base.complaints.has(line)) &&
    (shared.length > 0 || base.complaints.size === 0);
  if (wave.passedBefore) {
    const outage = reportsOutage(shared.filter((line) => base.complaints.has(line)));
    return addsNothing || outage ? { verdict: "not-from-wave" } : CANNOT_TELL;
  }
  if (addsNothing) return { verdict: "already-failing" };
  // A worker that mends one old failure may only have uncovered the next.
  if (base.complaints.size === 0 || !within(base, again)) return CANNOT_TELL;
  trials.inherit(base);
  return null;
}

async function blameWorkers(wave: FailedWave, trials: Trials): Promise<Finding> {
  const all = wave.suspects.map(({ id }) => id);
  const passes = async (part: string[]): Promise<boolean> =>
    (await trials.outcome(part)) === "passes";
  // The output usually leads to the right files, which saves the search.
  const lines = trials.printed(all, "lines");
  const untraced = wave.suspects.flatMap(({ id, changed }) =>
    pointsInto(lines, changed) ? [] : id,
  );
  const start = (await passes(untraced)) ? untraced : [];
  const sound = [
    ...start,
    ...(await largest(without(all, start), (part) => passes([...start, ...part]))),
  ];
  const groups = await breakingGroups(wave, trials, sound, without(all, sound));

  const findings: Finding[] = [];
  for (const group of groups) {
    const finding = await explain(wave, trials, sound, group);
    if (trials.exhausted) return CANNOT_TELL;
    if (!finding.nodes) continue;
    const printed = trials.printed([...sound, ...group], "lines");
    const isTraced = wave.suspects.some(
      ({ id, changed }) => group.includes(id) && pointsInto(printed, changed),
    );
    if (!(await isConfirmed(trials, sound, group, isTraced))) return FLAKY;
    findings.push(finding);
  }
  const culprits = findings.filter(({ verdict }) => verdict === "culprit");
  if (culprits.length === 0) return findings[0] ?? CANNOT_TELL;
  return {
    verdict: "culprit",
    nodes: culprits.flatMap(({ nodes = [] }) => nodes),
    buildsOn: [...new Set(culprits.flatMap(({ buildsOn = [] }) => buildsOn))],
  };
}

/** As much of `pool` as `holds` allows. Some fit only after another, or only two at once. */
async function largest(
  pool: string[],
  holds: (part: string[]) => Promise<boolean>,
): Promise<string[]> {
  let taken: string[] = [];
  const take = async (group: string[]): Promise<boolean> => {
    const fits = group.length > 0 && (await holds([...taken, ...group]));
    if (fits) taken = [...taken, ...group];
    return fits;
  };
  const takeByHalves = async (group: string[]): Promise<void> => {
    if ((await take(group)) || group.length < 2) return;
    await takeByHalves(group.slice(0, group.length >> 1));
    await takeByHalves(group.slice(group.length >> 1));
  };

  for (let before = -1; taken.length > before;) {
    before = taken.length;
    await takeByHalves(without(pool, taken));
    if (taken.length > before) continue;
    const rest = without(pool, taken);
    for (const id of rest) if (await take(without(rest, [id]))) break;
  }
  return taken;
}

/** The changes that bring the wave's own failure to its sound part, each alone if it can. */
async function breakingGroups(
  wave: FailedWave,
  trials: Trials,
  sound: string[],
  rest: string[],
): Promise<string[][]> {
  const breaks = async (group: string[]): Promise<boolean> =>
    (await trials.outcome([...sound, ...group])) === "same";
  const alone: string[] = [];
  for (const id of rest) {
    // It may fail merely for want of a change that is left out.
    const needs = await Promise.all(without(rest, [id]).map((other) => wave.refersTo(id, other)));
    if (!needs.includes(true) && (await breaks([id]))) alone.push(id);
  }
  if (alone.length === 0) {
    return [without(rest, await largest(rest, (spared) => breaks(without(rest, spared))))];
  }
  // Of several that fail in the same words, all but one may only lack the others' work.
  const said = (id: string): string[] => trials.printed([...sound, id], "complaints");
  const isDistinct = (id: string): boolean =>
    without(alone, [id]).every((other) => without(said(id), said(other)).length > 0);
  return alone.filter(isDistinct).map((id) => [id]);
}

/** Whether `group` is at fault, clashes with a sound change, or only shows up another's fault. */
async function explain(
  wave: FailedWave,
  trials: Trials,
  sound: string[],
  group: string[],
): Promise<Finding> {
  const less = (spared: string[]): string[] => [...without(sound, spared), ...group];
  const spared = await largest(sound, async (ids) => (await trials.outcome(less(ids))) === "same");
  const needed = without(sound, spared);
  const partners: string[] = [];
  for (const id of needed) {
    if ((await trials.outcome(less([...spared, id]))) === "passes") partners.push(id);
  }
  if (partners.length > 0) {
    const steady =
      group.length === 1 && (await isConfirmed(trials, less([...spared, ...partners]), partners));
    return steady ? { verdict: "together", nodes: [...partners, ...group] } : CANNOT_TELL;
  }

  const lines = trials.printed(less(spared), "lines");
  const traced = wave.suspects.filter(({ changed }) => pointsInto(lines, changed));
  const accused = group.length > 1 ? group.filter((id) => traced.some((s) => s.id === id)) : group;
  const others = wave.suspects.filter(({ id }) => !accused.includes(id));
  const doubt = others.some(
    (other) =>
      (needed.includes(other.id) && traced.includes(other)) ||
      missesFrom(lines, [...other.changed, ...other.owned]),
  );
  const [only] = accused;
  if (!only || accused.length > 1 || doubt) return CANNOT_TELL;

  // Work that it uses may be what falls short: one that is unsound, or any if no reason is given.
  const breaksOlderFile = traced.length === 0 && namesFile(lines);
  const explained = breaksOlderFile || givesReason(trials.printed(less(spared), "complaints"));
  for (const { id } of others) {
    const cleared = explained && (sound.includes(id) || group.includes(id));
    if (!cleared && (await wave.refersTo(only, id))) return CANNOT_TELL;
  }
  return { verdict: "culprit", nodes: accused, buildsOn: needed };
}

async function isConfirmed(
  trials: Trials,
  passing: string[],
  added: string[],
  isTraced = false,
): Promise<boolean> {
  for (const includes of CONFIRMATIONS.slice(0, isTraced ? TRACED_CONFIRMATIONS : undefined)) {
    const nodes = includes ? [...passing, ...added] : passing;
    const first = await trials.afresh(nodes);
    // Some other test's flakiness says nothing about this failure.
    const outcome = first === "other" ? await trials.afresh(nodes) : first;
    if (outcome !== (includes ? "same" : "passes")) return false;
  }
  return true;
}
