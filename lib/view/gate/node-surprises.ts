import { subtasksOf, usesWorker } from "../../plan/design/subtasks";
import { includesPath } from "../../plan/outcome";
import type { PlanNode } from "../../plan/plan";
import { questionOf } from "../../run/conversation";
import { owesAmendedWork } from "../../run/fold-revisions";
import { failureCause, latestOutcome, STOPPED_ALONE } from "../../run/node-run";
import { grantableFiles } from "../../run/questions";
import { nodeRun, type Run } from "../../run/run";
import { allOf } from "../../text/list";
import { allowedExit, failedSubtasks } from "../design/surprises";
import { plural } from "../format";
import { pathLabel } from "../node-names";
import { amendUrl } from "../urls";
import { checkView } from "./checks";
import { grantOffer, keptQuestion, notesStillOpen } from "./conversation-surprises";
import type { ChangedFile } from "./files";
import { allows, allowsFor } from "./offers";
import { askedFor, strays } from "./strays";
import { firstLines, type Surprise } from "./surprise";

export function nodeSurprises(run: Run, node: PlanNode, changed: ChangedFile[]): Surprise[] {
  const isDropped = nodeRun(run, node.id).state === "skipped";
  const stillOpen = [node, ...subtasksOf(node)].flatMap(({ id }) => [
    !isDropped && keptQuestion(run, node.id, id),
    notesStillOpen(run, node.id, id),
  ]);
  return [...workSurprises(run, node, changed), ...stillOpen.filter((one) => one !== false)];
}

function workSurprises(run: Run, node: PlanNode, changed: ChangedFile[]): Surprise[] {
  const { id } = node;
  const record = nodeRun(run, id);
  if (record.state === "skipped") {
    if (record.skipReason) return [];
    return [
      {
        tone: "neutral",
        glyph: "skip",
        title: `${id} was dropped`,
        detail: "None of its work is merged. Whatever it did is kept under a ref.",
      },
    ];
  }
  // The outcome of an earlier attempt says nothing about the one that is to come.
  if (record.state === "running") return [];
  if (record.state === "pending") return failedSubtasks(run, node);

  const { end, report, notes = [], commands = [] } = latestOutcome(record) ?? {};
  const deviations = report?.interface_deviations ?? [];
  const needs = report?.out_of_scope_deps ?? [];
  const granted = record.granted.filter((file) => !includesPath(record.claimed, file));
  const wasStopped = failureCause(record) === STOPPED_ALONE;
  // Its question is a surprise of its own, and such a failure only repeats it.
  const question = questionOf(record);
  const endedOnQuestion = question && end?.kind === "failed" && end.message.endsWith(question);
  const grantable = allowsFor(run, "retry", id) ? grantableFiles(run, id) : [];
  const found: (Surprise | false)[] = [
    record.state === "failed" &&
      !endedOnQuestion && {
        tone: "danger",
        glyph: wasStopped ? "stop" : "cross",
        title: `${id} ${wasStopped ? "was stopped" : "failed"}`,
        detail: end?.kind === "failed" ? end.message : undefined,
        outputs: commands.filter(({ exit }) => exit !== 0).map((result) => checkView(run, result)),
        repair: id,
      },
    record.state === "interrupted" &&
      !usesWorker(node) && {
        tone: allowsFor(run, "retry", id) ? "danger" : "warn",
        glyph: "stop",
        title: `${id} was cut short`,
        detail: "It may have done part of its work. Check that before it runs again.",
        repair: id,
      },
    allowedExit(run, node),
    record.state === "over-budget" && {
      tone: "warn",
      glyph: "gauge",
      title: `${id} ran out of budget`,
      detail: "Its work so far is kept, and it carries on from there under a higher ceiling.",
      repair: id,
    },
    !!record.kept &&
      owesAmendedWork(record) && {
        tone: "warn",
        glyph: "alert",
        title: `${id}'s work is from before the amendment`,
        detail: `Attempt ${record.kept} was kept, and it never saw the plan as it now stands.`,
        repair: id,
      },
    record.outside.length > 0 && strays(run, id, changed),
    record.state === "unchanged" && {
      tone: "warn",
      glyph: "same",
      title: `${id} changed nothing`,
      detail: report?.notes ?? "It ended well, but its files are as they were.",
      repair: id,
    },
    deviations.length > 0 && {
      tone: "warn",
      glyph: "alert",
      title: `${id} departed from an interface contract`,
      link: allows(run, "amend")
        ? { label: "Revise the contract", href: amendUrl(run.id) }
        : undefined,
      lines: firstLines(deviations, ({ description, affects, downstream_action_required }) => ({
        text: [
          description,
          affects?.length && `Affects ${affects.join(", ")}.`,
          downstream_action_required && "Later work must adapt.",
        ]
          .filter(Boolean)
          .join(" "),
      })),
    },
    needs.length > 0 && {
      tone: "warn",
      glyph: "person",
      title: `${id} needs files that it does not own`,
      detail: "Asks for:",
      lines: firstLines(needs, (need) => askedFor(run, node, need)),
      offers: grantable.length > 1 ? [grantOffer(id, grantable)] : [],
    },
    notes.length > 0 && {
      tone: "warn",
      glyph: "alert",
      title: `The audit has notes on ${id}`,
      lines: firstLines(notes, (text) => ({ text })),
    },
    granted.length > 0 && {
      tone: "neutral",
      glyph: "person",
      title: `${id} was granted ${plural(granted.length, "file")} beyond the plan`,
      lines: firstLines(granted, (file) => ({ path: pathLabel(file), text: "" })),
    },
  ];
  return found.filter((surprise) => surprise !== false);
}

/** A stop cuts every live worker short, which is one piece of news. */
export function cutShort(run: Run, nodes: PlanNode[]): Surprise[] {
  const ids = nodes
    .filter((node) => usesWorker(node) && nodeRun(run, node.id).state === "interrupted")
    .map(({ id }) => id);
  if (ids.length === 0) return [];
  const title = `${allOf(ids)} ${ids.length > 1 ? "were" : "was"} cut short`;
  const detail = "The work so far is kept, and goes on from there when you resume.";
  return [{ tone: "warn", glyph: "stop", title, detail }];
}
