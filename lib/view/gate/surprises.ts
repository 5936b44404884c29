import { nodeRun, type Run } from "../../run/run";
import { plural } from "../format";
import { additionSurprises } from "./additions";
import { baselineSurprises } from "./baseline-surprises";
import { carriedEdits } from "./carried-edits";
import { checkView } from "./checks";
import { declarationSurprises } from "./contract-surprises";
import { fileAnchor, type ChangedFile } from "./files";
import { nodesIn, type Focus } from "./focus";
import type { ChangeGroup } from "./gate";
import { cutShort, nodeSurprises } from "./node-surprises";
import { claimSurprises, formatterSurprises } from "./policies";
import { sandboxSurprises } from "./sandbox-surprises";
import { savedSurprises } from "./saved";
import { checkSurprises, stageSurprises } from "./stage-surprises";
import type { Stub } from "./stubs";
import { firstLines, type Surprise } from "./surprise";

export interface StubScan {
  stubs: (Stub & { owner: string | null })[];
  /** Some added lines were not searched. */
  truncated: boolean;
}

/** What git has to say about the work in focus. */
export interface GitFacts {
  groups: ChangeGroup[];
  scan: StubScan;
  /** The workers that were sent a note, and whose files are as they were before it. */
  unmoved: string[];
}

const URGENCY = ["danger", "warn", "neutral"];

/** What stops the run comes first. */
export function surprisesOf(
  run: Run,
  focus: Focus,
  { groups, scan, unmoved }: GitFacts,
): Surprise[] {
  const lastMerged = focus.stages.findLast(({ merges }) => merges);
  const nodes = nodesIn(run, focus);
  const changedBy = (id: string): ChangedFile[] =>
    groups.find(({ worker }) => worker?.id === id)?.files ?? [];
  return [
    ...(focus.earlier
      ? []
      : [
          ...haltSurprises(run),
          ...additionSurprises(run),
          ...landingSurprises(run),
          ...baselineSurprises(run),
          ...savedSurprises(run),
        ]),
    ...declarationSurprises(run, lastMerged, focus.earlier),
    ...(lastMerged ? checkSurprises(run, lastMerged) : []),
    ...focus.stages.flatMap((stage) => stageSurprises(run, stage)),
    ...focus.stages.flatMap((stage) => formatterSurprises(run, stage)),
    ...(focus.earlier ? [] : sandboxSurprises(run, focus.stages, nodes)),
    ...cutShort(run, nodes),
    ...nodes.flatMap((node) => nodeSurprises(run, node, changedBy(node.id))),
    ...nodes.flatMap((node) => carriedEdits(run, node)),
    ...nodes.flatMap((node) => claimSurprises(run, node)),
    // One that only reads, such as a reviewer, answers in its result.
    ...nodes
      .filter(({ id, where }) => unmoved.includes(id) && where === "worktree")
      .filter(({ id }) => !nodeRun(run, id).kept)
      .map(({ id }) => unansweredNote(id)),
    ...stubSurprises(scan),
  ].sort((a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone));
}

function haltSurprises({ halt }: Run): Surprise[] {
  if (halt?.state !== "blocked") return [];
  return [
    { tone: "danger", glyph: "alert", title: "Wavegate could not go on", detail: halt.reason },
  ];
}

function unansweredNote(node: string): Surprise {
  return {
    tone: "warn",
    glyph: "same",
    title: `${node} changed nothing in answer to your note`,
    detail: "Its report or its transcript may say why.",
    repair: node,
  };
}

function landingSurprises(run: Run): Surprise[] {
  if (!run.landingRefusal) return [];
  const { reason, results } = run.landingRefusal;
  const outputs = results.filter(({ exit }) => exit !== 0).map((result) => checkView(run, result));
  return [
    { tone: "danger", glyph: "merge", title: "The run was not landed", detail: reason, outputs },
  ];
}

function stubSurprises({ stubs, truncated }: StubScan): Surprise[] {
  if (stubs.length === 0 && !truncated) return [];
  return [
    {
      tone: "warn",
      glyph: "flag",
      title: `${truncated ? "At least " : ""}${plural(stubs.length, "stub marker")} in added lines`,
      detail: truncated ? "The diff is too large to search in full." : undefined,
      lines: firstLines(stubs, ({ owner, path, line, text }) => ({
        path: `${path}:${line}`,
        href: `#${fileAnchor(owner, path)}`,
        text,
      })),
    },
  ];
}
