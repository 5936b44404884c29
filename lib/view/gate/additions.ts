// What the gate says of a person's edits and of updates from the base.
import {
  candidateSubject,
  conflicted,
  holds,
  isOpen,
  newestMerge,
  type Addition,
} from "../../run/additions/addition";
import { canDrop } from "../../run/additions/decisions";
import { additionStatus, additionTitle } from "../../run/additions/describe";
import { stillToPass } from "../../run/evidence";
import { latestOutcome } from "../../run/node-run";
import { currentStage, latestStages, nodeRun, type Run } from "../../run/run";
import { schedule } from "../../run/scheduler";
import { shortCommit } from "../format";
import { pathLabel } from "../node-names";
import type { Mark } from "../states";
import { checkView } from "./checks";
import type { ChangedFile } from "./files";
import { allows, type Offer } from "./offers";
import { firstLines, type Surprise } from "./surprise";
import { attemptUrl } from "./urls";

export interface AdditionView {
  name: string;
  title: string;
  mark: Mark;
  detail: string | null;
  transcriptHref?: string;
  /** What a person changed, or what was made of a conflict. */
  files: ChangedFile[];
  /** Its files start folded, since the person has seen them and gone on. */
  folded: boolean;
  offers: Offer[];
}

const MARKS: Record<ReturnType<typeof additionStatus>["state"], Mark> = {
  merged: { label: "Merged", tone: "ok", glyph: "merge" },
  waiting: { label: "Not merged yet", tone: "neutral", glyph: "waiting" },
  checking: { label: "Not passed yet", tone: "warn", glyph: "waiting" },
  conflicted: { label: "Conflict", tone: "danger", glyph: "alert" },
  dropped: { label: "Dropped", tone: "neutral", glyph: "skip" },
};

export function additionView(run: Run, addition: Addition, files: ChangedFile[]): AdditionView {
  const { state, commit, resolvedBy } = additionStatus(run, addition);
  const resolver = resolvedBy === null ? undefined : nodeRun(run, resolvedBy);
  const notes = resolver && latestOutcome(resolver)?.report?.notes;
  const facts = [
    addition.resolution && !addition.conflict && `${resolvedBy ?? "You"} resolved its conflict.`,
    notes && `Its report: ${notes}`,
    state === "waiting" &&
      !isOpen(addition) &&
      !run.closed &&
      "It goes on top of its wave when that merges.",
    state === "dropped" && commit && `It stays in git as ${shortCommit(commit)}.`,
  ];
  const isLatest = addition === run.additions.all.at(-1) && isOfThisGate(run, addition);
  const mayDrop = !isOpen(addition) && canDrop(run, addition) && schedule(run).state === "blocked";
  return {
    name: addition.name,
    title: additionTitle(run, addition),
    mark: MARKS[state],
    detail: facts.filter(Boolean).join(" ") || null,
    transcriptHref: resolvedBy
      ? attemptUrl(run.id, resolvedBy, resolver?.attempts.length ?? 1)
      : undefined,
    files,
    folded: state === "dropped" || (!isOpen(addition) && !resolver && !isLatest),
    offers: mayDrop ? [dropOffer(addition)] : [],
  };
}

/** The last gate reviews the whole run. */
function isOfThisGate(run: Run, { stage }: Addition): boolean {
  const isLast = run.closed !== null || !currentStage(run);
  return isLast || latestStages(run).some(({ key }) => key === stage);
}

function dropOffer({ name }: Addition): Offer {
  return { label: `Drop ${name}`, request: { kind: "drop", node: name, paths: [] } };
}

/** The ways past an addition that blocks the run, the likeliest last. */
export function additionOffers(run: Run): Offer[] {
  const { cause } = schedule(run);
  if (cause?.kind === "addition-conflict") {
    const resolve = { kind: "update", resolve: true } as const;
    return [
      dropOffer(cause.addition),
      { label: "Resolve with an agent", primary: true, request: resolve },
    ];
  }
  if (cause?.kind !== "addition-checks") return [];
  const newest = run.additions.all.findLast(isOpen);
  return [
    ...(newest ? [dropOffer(newest)] : []),
    { label: "Check again", request: { kind: "resume" } },
  ];
}

export function additionSurprises(run: Run): Surprise[] {
  return [
    ...conflictSurprises(run),
    ...failureSurprises(run),
    ...resolvedSurprises(run),
    ...leftOutSurprises(run),
  ];
}

function conflictSurprises(run: Run): Surprise[] {
  const stuck = conflicted(run);
  if (!stuck?.conflict || !allows(run, "update")) return [];
  const advice =
    "Between markers, the upper side is the run's. A file without them may be binary, or deleted on one side. Resolve it in the workspace and resume, or hand it to an agent that may change only these files.";
  return [
    {
      tone: "danger",
      glyph: "merge",
      title: `${additionTitle(run, stuck)} has a conflict`,
      detail: [stuck.problem, advice].filter(Boolean).join(" "),
      lines: firstLines(stuck.conflict.paths, (file) => ({ path: pathLabel(file), text: "" })),
    },
  ];
}

function failureSurprises(run: Run): Surprise[] {
  const newest = run.additions.all.findLast(({ state }) => state === "checking");
  if (!newest || !run.additions.candidate?.trees) return [];
  const { failed } = stillToPass(run, candidateSubject(run));
  if (failed.length === 0) return [];
  return [
    {
      tone: "danger",
      glyph: "cross",
      title: `${additionTitle(run, newest)} fails a check`,
      detail: "The result is as it was. Mend it in the workspace and resume, or drop it.",
      outputs: failed.map((result) => checkView(run, result)),
    },
  ];
}

function resolvedSurprises(run: Run): Surprise[] {
  const { contents } = newestMerge(run);
  return run.additions.all
    .filter((one) => one.resolution?.by && holds(contents, one) && isOfThisGate(run, one))
    .map((addition) => ({
      tone: "warn",
      glyph: "merge",
      title: `An agent resolved the conflict of ${addition.name}`,
      detail: "Checks cannot tell whether it kept what both sides meant. Read its diff.",
    }));
}

/** An ended run merges nothing more, so what was waiting for a merge will not land. */
function leftOutSurprises(run: Run): Surprise[] {
  const { contents } = newestMerge(run);
  const isGivenUp = ({ state }: Addition): boolean =>
    state === "dropped" ? run.closed === "ended" : state === "kept" && run.closed !== null;
  const lost = run.additions.all.filter(
    (one) => one.kind === "edit" && isGivenUp(one) && !holds(contents, one),
  );
  return lost.map((addition) => ({
    tone: "warn",
    glyph: "flag",
    title: `${additionTitle(run, addition)} is not in the result`,
    detail: `It stays in git as ${shortCommit(additionStatus(run, addition).commit ?? "")}.`,
  }));
}
