import { includesPath, type RepoPath } from "../../plan/outcome";
import type { PlanNode } from "../../plan/plan";
import { leavesRepository, mayWrite, normalisePath } from "../../plan/scope";
import { homeRepo } from "../../plan/brief";
import { grantObstacle } from "../../run/decisions";
import { latestOutcome } from "../../run/node-run";
import { nodeRun, type Run } from "../../run/run";
import { plural } from "../format";
import { pathLabel } from "../node-names";
import { checkView } from "./checks";
import { fileAnchor } from "./files";
import { allowsFor, type Offer } from "./offers";
import { firstLines, type Surprise, type SurpriseLine } from "./surprise";

export function nodeSurprises(run: Run, node: PlanNode): Surprise[] {
  const { id } = node;
  const record = nodeRun(run, id);
  if (record.state === "skipped") {
    if (record.attempts.length === 0) return [];
    return [
      {
        tone: "neutral",
        glyph: "skip",
        title: `${id} was dropped`,
        detail: "None of its work is merged. It is kept under a ref.",
      },
    ];
  }
  // The outcome of an earlier attempt says nothing about the one that is to come.
  if (record.state === "pending" || record.state === "running") return [];

  const { end, report, notes = [], commands = [] } = latestOutcome(record) ?? {};
  const deviations = report?.interface_deviations ?? [];
  const needs = report?.out_of_scope_deps ?? [];
  const found: (Surprise | false)[] = [
    record.state === "failed" && {
      tone: "danger",
      glyph: "cross",
      title: `${id} failed`,
      detail: end?.kind === "failed" ? end.message : undefined,
      outputs: commands.filter(({ exit }) => exit !== 0).map((result) => checkView(run, result)),
      repair: id,
    },
    record.outside.length > 0 && strays(run, id),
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
      title: `${id} asks for files that it does not own`,
      lines: firstLines(needs, (need) => askedFor(run, node, need)),
    },
    notes.length > 0 && {
      tone: "warn",
      glyph: "alert",
      title: `The audit has notes on ${id}`,
      lines: firstLines(notes, (text) => ({ text })),
    },
  ];
  return found.filter((surprise) => surprise !== false);
}

function strays(run: Run, node: string): Surprise {
  const { outside } = nodeRun(run, node);
  const open = allowsFor(run, "grant", node);
  const offers = (paths: RepoPath[], grantable: boolean, suffix = ""): Offer[] => {
    if (!open) return [];
    const drop: Offer = {
      label: `Drop${suffix || " change"}`,
      request: { kind: "drop", node, paths },
    };
    const grant: Offer = {
      label: `Grant${suffix}`,
      primary: !suffix,
      request: { kind: "grant", node, paths },
    };
    return grantable ? [drop, grant] : [drop];
  };
  return {
    tone: "danger",
    glyph: "alert",
    title: `${node} changed ${plural(outside.length, "file")} that it does not own`,
    detail: "Such a change merges only if you grant it. Dropping it keeps the rest of the work.",
    lines: firstLines(outside, (file) => {
      const obstacle = grantObstacle(run, node, file);
      const path = pathLabel(file);
      return {
        path,
        href: `#${fileAnchor(node, path)}`,
        text: obstacle ? `Cannot be granted: ${obstacle}` : "",
        offers: offers([file], !obstacle),
      };
    }),
    offers:
      outside.length > 1
        ? offers(outside, !outside.some((file) => grantObstacle(run, node, file)), " all")
        : [],
  };
}

/** A request is free text, so it can be granted only when it starts with something like a path. */
function askedFor(run: Run, node: PlanNode, text: string): SurpriseLine {
  const named = /^`?([\w@.-]*[./][\w@./-]*\w)(?=[`:,\s]|$)/.exec(text.trim())?.[1];
  if (!named || leavesRepository(named)) return { text };
  const file = { repo: homeRepo(node), path: normalisePath(named) };
  if (includesPath(nodeRun(run, node.id).granted, file)) return { text: `${text} (granted)` };
  if (!allowsFor(run, "grant", node.id) || mayWrite(node.owns, [], file.repo, file.path))
    return { text };
  const obstacle = grantObstacle(run, node.id, file);
  if (obstacle) return { text: `${text} (${obstacle})` };
  return {
    text,
    offers: [
      { label: `Grant ${file.path}`, request: { kind: "grant", node: node.id, paths: [file] } },
    ],
  };
}
