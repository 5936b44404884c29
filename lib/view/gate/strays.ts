import { homeRepo } from "../../briefs/brief";
import { includesPath, type RepoPath } from "../../plan/outcome";
import type { PlanNode } from "../../plan/plan";
import { pathNeeded, waitsFor } from "../../run/asked-files";
import { grantObstacle } from "../../run/decisions";
import { movesOf, strayFolders } from "../../run/named-paths";
import { nodeRun, type Run } from "../../run/run";
import { plural } from "../format";
import { pathLabel } from "../node-names";
import { grantOffer } from "./conversation-surprises";
import { fileAnchor, type ChangedFile } from "./files";
import { allowsFor, type Offer } from "./offers";
import { firstLines, type Surprise, type SurpriseLine } from "./surprise";

/** Up to this many stray changes are shown in full beside their buttons. */
const PREVIEWED = 3;
/** More than this are named by their folders, so that the command for all of them stays short. */
const NAMED = 12;

export function strays(run: Run, node: string, changed: ChangedFile[]): Surprise {
  const record = nodeRun(run, node);
  const { outside, state } = record;
  const moves = movesOf(record);
  const movedTo = moves.map(({ to }) => to).filter((to) => includesPath(outside, to));
  const secondHalves = moves.filter(({ to }) => includesPath(movedTo, to)).map(({ from }) => from);
  const shown = outside.filter((stray) => !includesPath(secondHalves, stray));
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
    title: `${node} changed ${plural(shown.length, "file")} that it does not own`,
    detail: "Such a change merges only if you grant it. Dropping it keeps the rest of the work.",
    lines: firstLines(shown, (stray) => {
      const move = moves.find(({ from, to }) => includesPath([from, to], stray));
      const paths = move
        ? [move.from, move.to].filter((half) => includesPath(outside, half))
        : [stray];
      const obstacle = paths.map((half) => grantObstacle(run, node, half)).find(Boolean);
      const file = changed.find(
        ({ repo, path, oldPath }) => repo === stray.repo && [path, oldPath].includes(stray.path),
      );
      return {
        path: move ? `${pathLabel(move.from)} → ${pathLabel(move.to)}` : pathLabel(stray),
        href: file && `#${fileAnchor(node, file.label)}`,
        text: [
          move && "Moved. Dropping it moves it back.",
          obstacle && `Cannot be granted: ${obstacle}`,
        ]
          .filter(Boolean)
          .join(" "),
        offers: offers(paths, !obstacle),
        preview: shown.length <= PREVIEWED ? file : undefined,
      };
    }),
    offers:
      shown.length > 1
        ? offers(
            outside.length > NAMED ? strayFolders(record) : outside,
            !outside.some((file) => grantObstacle(run, node, file)),
            " all",
          )
        : [],
    repair: state === "out-of-scope" ? node : undefined,
  };
}

/** A request is free text, so it can be granted only when it starts with something like a path. */
export function askedFor(run: Run, node: PlanNode, text: string): SurpriseLine {
  const path = pathNeeded(text);
  if (!path) return { text };
  const file = { repo: homeRepo(node), path };
  if (includesPath(nodeRun(run, node.id).granted, file)) return { text: `${text} (granted)` };
  if (!allowsFor(run, "retry", node.id) || !waitsFor(run, node.id, file)) return { text };
  const obstacle = grantObstacle(run, node.id, file);
  return obstacle
    ? { text: `${text} (${obstacle})` }
    : { text, offers: [grantOffer(node.id, [file])] };
}
