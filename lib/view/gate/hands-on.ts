// The workspace, the preview and the moved base, as the page and the terminal show them.
import { conflicted, hasOpenAdditions } from "../../run/additions/addition";
import type { Run } from "../../run/run";
import { schedule } from "../../run/scheduler";
import { listed } from "../../text/list";
import { plural } from "../format";
import { allows, type Offer } from "./offers";
import type { Verdict } from "./verdict";

export interface PreviewState {
  phase: "off" | "preparing" | "starting" | "serving";
  /** Whether the app is to be served, and not only the workspace prepared. */
  previews: boolean;
  url: string | null;
  problem: string | null;
  log: string;
}

/** What the disk and git have to say. */
export interface HandsOnFacts {
  workspace: {
    folders: string[];
    unrecorded: string[];
    isCurrent: boolean;
    failedCommand?: string;
  } | null;
  hasBranchEdits: boolean;
  isCheckedOut: boolean;
  /** The conflict that the run waits on is marked in its files. One of a binary file is not. */
  hasMarkers: boolean;
  moved: {
    branch: string;
    ahead: number;
    conflicts: string[];
    endedParent?: { id: string; landed: boolean };
  }[];
  preview: PreviewState;
}

/** One line of the panel, with what can be done about it. */
export interface HandsOnRow {
  notes: string[];
  offers: Offer[];
}

export interface HandsOn {
  workspace: HandsOnRow & { folders: { path: string; editorHref: string }[] };
  /** Absent for a run that has no preview command. */
  app: HandsOnRow | null;
  preview: PreviewState;
  /** Absent while the run holds all of its base. */
  base: HandsOnRow | null;
  hasEdits: boolean;
  /** Landing on the base branch, as that now is, would be refused. */
  needsUpdate: boolean;
}

const NAMED_PATHS = 5;

const present = <Item>(...items: (Item | false | null | undefined | "")[]): Item[] =>
  items.filter((item): item is Item => !!item);

export function handsOnOf(run: Run, facts: HandsOnFacts): HandsOn {
  const { preview, workspace, hasBranchEdits } = facts;
  const hasEdits = allows(run, "workspace") && (hasBranchEdits || !!workspace?.unrecorded.length);
  return {
    workspace: workspaceRow(run, facts),
    app: run.proposal.settings.preview ? appRow(run.proposal.settings.preview, preview) : null,
    preview,
    base: baseRow(run, facts, hasEdits),
    hasEdits,
    needsUpdate: facts.moved.some((one) => one.conflicts.length > 0 || one.endedParent),
  };
}

function workspaceRow(run: Run, facts: HandsOnFacts): HandsOn["workspace"] {
  const { workspace, preview, hasBranchEdits, isCheckedOut } = facts;
  const { branch } = run.proposal.repos[0];
  const isPreparing = preview.phase === "preparing";
  const { unrecorded = [], isCurrent, failedCommand, folders = [] } = workspace ?? {};
  const isClean = unrecorded.length === 0;
  const mayAccept =
    isCurrent && isClean && !facts.hasMarkers && schedule(run).cause?.kind === "addition-conflict";
  return {
    folders: folders.map((path) => ({
      path,
      editorHref: `vscode://file${path.split("/").map(encodeURIComponent).join("/")}`,
    })),
    notes: present(
      isPreparing && "Preparing the workspace…",
      !preview.previews && preview.problem,
      workspace && !isCurrent && "The workspace holds an earlier result.",
      failedCommand && `"${failedCommand}" failed in the workspace.`,
      !isClean && `Not recorded yet: ${listed(unrecorded, NAMED_PATHS)}.`,
      hasBranchEdits && `${branch} has commits that are not recorded yet.`,
      isCheckedOut && `${branch} is checked out. Switch away from it, or the run cannot move it.`,
    ),
    offers: present<Offer>(
      !isPreparing &&
        isClean &&
        (!isCurrent || !!failedCommand) && {
          label: workspace ? "Refresh the workspace" : "Open a workspace",
          // Filling it ends the app, so one that runs is started again.
          request: { kind: preview.previews && preview.phase !== "off" ? "preview" : "workspace" },
        },
      mayAccept && { label: "Resolved as it stands", request: { kind: "resume" } },
    ),
  };
}

function appRow(command: string, { phase, previews, problem }: PreviewState): HandsOnRow {
  if (phase === "off" || !previews) {
    return {
      notes: present(previews && problem),
      offers: [{ label: "Start the app", request: { kind: "preview" } }],
    };
  }
  return {
    notes: present(phase === "starting" && `Waiting for "${command}" to listen…`),
    offers: [{ label: "Stop the app", request: { kind: "preview", stop: true } }],
  };
}

function baseRow(run: Run, { moved }: HandsOnFacts, hasEdits: boolean): HandsOnRow | null {
  if (moved.length === 0 || conflicted(run)) return null;
  const branches = [...new Set(moved.map(({ branch }) => branch))].join(" and ");
  const conflicts = moved.flatMap((one) => one.conflicts);
  const offers = present<Offer>(
    { label: `Update from ${branches}`, request: { kind: "update" } },
    conflicts.length > 0 && {
      label: "Update, and resolve with an agent",
      request: { kind: "update", resolve: true },
    },
  );
  const lines = moved.map(({ branch, ahead, endedParent }) => {
    if (!endedParent) return `${branch} is ${plural(ahead, "commit")} ahead.`;
    const fate = endedParent.landed
      ? `has landed on ${branch}`
      : `was discarded. An update moves this run's own work, and no other, onto ${branch}`;
    return `${endedParent.id}, which this run started from, ${fate}.`;
  });
  return {
    notes: present(
      ...lines,
      conflicts.length > 0 && `It conflicts in ${listed(conflicts, NAMED_PATHS)}.`,
    ),
    offers: allows(run, "update") && !hasEdits ? offers : [],
  };
}

/** Replaces the offers that the workspace or the base branch would have refused. */
export function withHandsOn(run: Run, verdict: Verdict, handsOn: HandsOn | null): Verdict {
  if (handsOn?.hasEdits) return withEdits(run, verdict);
  const isLocalLanding = ({ request }: Offer): boolean => request.kind === "land" && !request.pr;
  if (!handsOn?.needsUpdate || !handsOn.base || !verdict.offers.some(isLocalLanding))
    return verdict;
  const offers = [...verdict.offers.filter((one) => !isLocalLanding(one)), ...handsOn.base.offers];
  return {
    ...verdict,
    detail: `${handsOn.base.notes.join(" ")} Update the run before you land it.`,
    offers: offers.map((offer, index) => ({ ...offer, primary: index === offers.length - 1 })),
  };
}

function withEdits(run: Run, verdict: Verdict): Verdict {
  const resumes = !hasOpenAdditions(run) && allows(run, "resume");
  const label = resumes ? "Commit your edits and resume" : "Commit and check your edits";
  const others = verdict.offers
    .filter(({ request }) => !["continue", "land", "update", "resume"].includes(request.kind))
    .map((offer) => ({ ...offer, primary: false }));
  return {
    ...verdict,
    detail: "You have edits that are not recorded or checked yet.",
    offers: [...others, { label, primary: true, request: { kind: "resume" } }],
    link: undefined,
  };
}
