import * as z from "zod";
import type { RepoPath } from "../plan/outcome";
import { CURRENT_REPO } from "../plan/plan";
import { normalisePath } from "../plan/scope";
import { UserError } from "../plan/user-error";
import { filesAskedFor } from "../run/asked-files";
import { retrySchema } from "../run/events";
import { landingChoicesSchema } from "../run/landing";
import { changedPaths, type NodeRun } from "../run/node-run";
import { nodeRun, type Run } from "../run/run";
import { optionsSchema } from "../settings/settings";
import { loadRun, watchRun } from "../store/runs";
import { amendRun, approveWithBudget } from "./amend";
import { editedSteps } from "./edited-steps";
import { refuseUnrecorded, resumeRun } from "./edits";
import { landRun, untilLandingEnds } from "./land";
import { recordDecision, type Decider } from "./record-decision";
import { updateRun } from "./update";
import { openRunWorkspace, previewRun } from "./workspace";

/** A bare path is in whichever repository the node changed it; `NAME:path` names one. */
const paths = z.array(z.union([z.string(), z.object({ repo: z.string(), path: z.string() })]));

/** The person knows that comments have not been sent. They stay in the store. */
const withoutSending = z.boolean().optional();

/** To the question of a design's own gate. */
const answer = z.string().max(10_000).optional();

const requestSchema = z.discriminatedUnion("kind", [
  /** `budget` holds ceilings that the person edited on the page whose `hash` they approve. */
  z.object({
    kind: z.literal("approve"),
    hash: z.string().optional(),
    budget: optionsSchema.optional(),
    answer,
  }),
  z.object({ kind: z.enum(["reject", "end", "discard", "send"]) }),
  z.object({ kind: z.literal("continue"), withoutSending, answer }),
  z.object({ kind: z.literal("stop"), node: z.string().optional() }),
  z.object({ kind: z.literal("say"), node: z.string(), text: z.string() }),
  z.object({ kind: z.literal("resume"), waiveBaseline: z.boolean().optional() }),
  z.object({ kind: z.literal("update"), resolve: z.boolean().optional() }),
  /** These two change nothing in the run, and leave nothing in its log. */
  z.object({ kind: z.literal("workspace") }),
  z.object({ kind: z.literal("preview"), stop: z.boolean().optional() }),
  z.object({
    kind: z.literal("retry"),
    retries: z.array(retrySchema),
    withOutput: z.boolean().optional(),
  }),
  z.object({ kind: z.literal("grant"), node: z.string(), paths }),
  z.object({
    kind: z.literal("drop"),
    node: z.string(),
    paths,
    keepEarlier: z.boolean().optional(),
  }),
  z.object({
    kind: z.literal("amend"),
    /** The revised plan, as a file or as text. With neither, only `flags` change. */
    file: z.string().optional(),
    text: z.string().optional(),
    flags: optionsSchema,
    /** Replaces the nodes that Wavegate proposes to run again. */
    rerun: z.array(z.string()).optional(),
    accept: z.array(z.string()).min(1).optional(),
  }),
  z.object({ kind: z.literal("rewind"), wave: z.int().nonnegative() }),
  landingChoicesSchema.extend({ kind: z.literal("land"), withoutSending }),
]);
export type DecisionRequest = z.infer<typeof requestSchema>;

/** Everything that a person can decide about a run. Returns once the decision is stored. */
export async function decideRun(
  id: string,
  asked: DecisionRequest,
  decider: Decider,
): Promise<Run> {
  const { data: request, error } = requestSchema.safeParse(asked);
  if (!request) throw new UserError(z.prettifyError(error));

  switch (request.kind) {
    case "approve":
      return approveWithBudget(id, request, decider);
    case "amend":
      return amendRun(id, request, decider);
    case "resume":
      return resumeRun(id, request, decider);
    case "update":
      return updateRun(id, request, decider);
    case "workspace":
      return openRunWorkspace(id, decider);
    case "preview":
      return previewRun(id, request.stop ?? false, decider);
    case "continue": {
      const run = await loadRun(id);
      await refuseUnrecorded(run, "continue");
      return recordDecision(
        id,
        { ...request, edited: editedSteps(run) },
        {
          ...decider,
          revision: decider.revision ?? run.revision,
        },
      );
    }
    case "land":
      return landRun(id, request, decider);
    case "stop": {
      const run = await recordDecision(id, request, decider);
      if (request.node !== undefined) return untilAttemptEnds(run, request.node);
      return run.landing ? untilLandingEnds(id) : run;
    }
    case "grant":
    case "drop": {
      const run = await loadRun(id);
      const { node } = request;
      const changed = changesByPath(nodeRun(run, node), filesAskedFor(run, node));
      const paths = request.paths.map((path) =>
        typeof path === "string" ? locatePath(run, changed, path) : path,
      );
      return recordDecision(id, { ...request, paths }, decider);
    }
    default:
      return recordDecision(id, request, decider);
  }
}

async function untilAttemptEnds(asked: Run, node: string): Promise<Run> {
  const attempt = nodeRun(asked, node).attempts.length;
  for await (const run of watchRun(asked.id)) {
    const { state, attempts } = nodeRun(run, node);
    if (state !== "running" || attempts.length > attempt) return run;
  }
  return asked;
}

/** Where two repositories have a change at one path, a stray comes first. */
function changesByPath(record: NodeRun, asked: RepoPath[]): Map<string, RepoPath> {
  const files = [...record.outside, ...changedPaths(record), ...asked].toReversed();
  return new Map(files.map((file) => [file.path, file]));
}

function locatePath(run: Run, changed: Map<string, RepoPath>, text: string): RepoPath {
  const exact = changed.get(text);
  if (exact) return exact;
  const named = run.proposal.repos.find(({ label }) => text.startsWith(`${label}:`));
  const path = normalisePath(named ? text.slice(named.label.length + 1) : text);
  if (/^([/~]|\.\.(\/|$)|\.git(\/|$))/i.test(path) || path === "") {
    throw new UserError(`${text} is not a file of the repository. Give its path from the root.`);
  }
  return {
    repo: named?.name ?? changed.get(path)?.repo ?? CURRENT_REPO,
    path,
  };
}
