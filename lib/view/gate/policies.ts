// What the approved policies did without a person, and which of it a person would not expect.
import type { PlanNode } from "../../plan/plan";
import { wasPassedUnread } from "../../run/policies/auto";
import { claimsOf, type Concern } from "../../run/policies/claim-concerns";
import { runStages, stageRun, type Run } from "../../run/run";
import { stageTitle, type Stage } from "../../run/stages";
import { allOf } from "../../text/list";
import { plural } from "../format";
import { pathLabel } from "../node-names";
import { checkView } from "./checks";
import { fileAnchor } from "./files";
import { nodesIn, type Focus } from "./focus";
import { firstLines, type Surprise, type SurpriseLine } from "./surprise";

const CONCERNS: Record<Concern, string> = {
  repair: "Taken during a repair.",
  manifest: "A manifest.",
  check: "A check may run or read it.",
  test: "An existing test of code that is not its own.",
};

function claimLines({ id }: PlanNode, claims: ReturnType<typeof claimsOf>): SurpriseLine[] {
  return firstLines(claims, (claim) => ({
    path: pathLabel(claim),
    href: `#${fileAnchor(id, pathLabel(claim))}`,
    text: claim.concern ? CONCERNS[claim.concern] : "",
  }));
}

export function claimSurprises(run: Run, node: PlanNode): Surprise[] {
  const claims = claimsOf(run, node).filter(({ concern }) => concern);
  if (claims.length === 0) return [];
  return [
    {
      tone: "warn",
      glyph: "alert",
      title: `${node.id} claimed ${plural(claims.length, "file")} that can change how it is judged`,
      detail: "Make sure that it fixed the code, and did not weaken a check.",
      lines: claimLines(node, claims),
      repair: node.id,
    },
  ];
}

export function formatterSurprises(run: Run, stage: Stage): Surprise[] {
  const failed = stageRun(run, stage).merge?.failedFormatters ?? [];
  if (failed.length === 0) return [];
  const outputs = failed.map((result) => checkView(run, result));
  return [{ tone: "warn", glyph: "alert", title: "A formatter failed", outputs }];
}

/** None of these is a surprise, since the person approved the policy. */
export function decidedByPolicy(run: Run, focus: Focus): Surprise[] {
  const repairs = run.repairs
    .filter(({ stage }) => focus.stages.some(({ key }) => key === stage))
    .map(({ nodes, command }): Surprise => ({
      tone: "neutral",
      glyph: "alert",
      title: `A failed check went back to ${allOf(nodes)}`,
      lines: [{ path: command, text: "" }],
    }));
  const claims = nodesIn(run, focus).flatMap((node): Surprise | [] => {
    const routine = claimsOf(run, node).filter(({ concern }) => !concern);
    if (routine.length === 0) return [];
    const title = `${node.id} claimed ${plural(routine.length, "free file")}`;
    return { tone: "neutral", glyph: "flag", title, lines: claimLines(node, routine) };
  });
  return [...unreadWaves(run, focus), ...repairs, ...claims];
}

function unreadWaves(run: Run, focus: Focus): Surprise[] {
  const stages = runStages(run);
  // A gate that a person passed showed them every unread wave before it.
  const lastRead = stages.findLastIndex((stage) => {
    const { continued, gatesSkipped } = stageRun(run, stage);
    return continued && !gatesSkipped && !wasPassedUnread(run, stage);
  });
  const unread = stages
    .slice(lastRead + 1)
    .filter((stage) => wasPassedUnread(run, stage) && focus.stages.includes(stage));
  if (unread.length === 0) return [];
  const titles = allOf(unread.map((stage) => stageTitle(stage).toLowerCase()));
  return [
    {
      tone: "neutral",
      glyph: "check",
      title: `Nobody has read ${titles}`,
      detail: `${unread.length > 1 ? "Each" : "It"} passed its checks with no surprise, so the run went on. The changes are part of this review.`,
    },
  ];
}
