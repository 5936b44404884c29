import { failedRequired } from "../../plan/work";
import type { Run } from "../../run/run";
import { plural } from "../format";
import { checkView } from "./checks";
import { fileAnchor } from "./files";
import type { Focus } from "./focus";
import { nodeSurprises } from "./node-surprises";
import { checkSurprises, stageSurprises } from "./stage-surprises";
import type { Stub } from "./stubs";
import { firstLines, type Surprise } from "./surprise";

export interface StubScan {
  stubs: (Stub & { owner: string | null })[];
  /** Some added lines were not searched. */
  truncated: boolean;
}

const URGENCY = ["danger", "warn", "neutral"];

/** What stops the run comes first. */
export function surprisesOf(run: Run, focus: Focus, scan: StubScan): Surprise[] {
  const lastMerged = focus.stages.findLast(({ merges }) => merges);
  return [
    ...(focus.earlier ? [] : [...landingSurprises(run), ...baselineSurprises(run)]),
    ...(lastMerged ? checkSurprises(run, lastMerged) : []),
    ...focus.stages.flatMap((stage) => stageSurprises(run, stage)),
    ...focus.stages.flatMap(({ nodes }) => nodes).flatMap((node) => nodeSurprises(run, node)),
    ...stubSurprises(scan),
  ].sort((a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone));
}

function landingSurprises(run: Run): Surprise[] {
  if (!run.landingRefusal) return [];
  const { reason, results } = run.landingRefusal;
  const outputs = results.filter(({ exit }) => exit !== 0).map((result) => checkView(run, result));
  return [
    { tone: "danger", glyph: "merge", title: "The run was not landed", detail: reason, outputs },
  ];
}

function baselineSurprises(run: Run): Surprise[] {
  const red = failedRequired(run.baseline ?? []);
  if (red.length === 0) return [];
  if (run.baselineWaived) {
    const lines = firstLines(red, ({ command }) => ({ path: command, text: "" }));
    return [
      { tone: "neutral", glyph: "flag", title: "The baseline was red, and was waived", lines },
    ];
  }
  return [
    {
      tone: "danger",
      glyph: "cross",
      title: "The checks fail before any work",
      detail:
        "No worker has started. Waive this if the plan is meant to fix it: every wave must still pass.",
      outputs: red.map((result) => checkView(run, result)),
    },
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
