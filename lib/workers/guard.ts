import { readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import { includesPath, type RepoPath } from "../plan/outcome";
import { mayWrite } from "../plan/scope";
import { isSharedTemp, TEMP_INSIDE } from "../process/sandbox";
import type { Claims } from "./claims";
import { failure, type ClaimAnswer, type Dispatch } from "./dispatch";
import type { Monitor } from "./monitor";

const MAX_LINKS = 40;
const ENDING = { reason: "This attempt is ending. Make no more calls." };
const NO: ClaimAnswer = { granted: false };

export const UNGUARDED = failure(
  "missing",
  "The agent made a call without asking Wavegate's guard. Its hooks may be turned off by a policy.",
);

export interface ToolCall {
  id: string;
  name: string;
  input: string;
  /** The files that it would write: absolute, or relative to where the worker started. */
  edits: string[];
}

export interface Refusal {
  reason: string;
  /** Whether the reason names a node that has one of the files. */
  namesHolder?: boolean;
}

/** Decides on each call of one attempt, before it runs. */
export class Guard {
  constructor(
    private readonly dispatch: Dispatch,
    private readonly monitor: Monitor,
    private readonly claims: Claims,
  ) {}

  /** A call is counted before anything is awaited, so parallel calls cannot race past the cap. */
  async judgeCall(call: ToolCall): Promise<Refusal | null> {
    const { dispatch, monitor } = this;
    if ((monitor.usage.calls ?? 0) >= dispatch.limits.calls) {
      monitor.endAfterRunningCalls({ kind: "over-budget", ceiling: "calls" });
      const reason = `All ${dispatch.limits.calls} tool calls are used. Make no more.`;
      return this.refuse(call, { reason });
    }
    if (monitor.verdict) return this.refuse(call, ENDING);

    // A refused edit counts too, or an agent could try it for ever.
    monitor.add({ calls: 1 });
    // While it waits for a claim, it is one of the calls that a cap lets finish.
    monitor.callStarted(call.id);
    const refusal = await this.judgeEdits(call);
    if (refusal) monitor.callEnded(call.id);
    else this.announce(call);
    return refusal;
  }

  /** The part of the decision that concerns ownership. It counts nothing. */
  async judgeEdits(call: ToolCall): Promise<Refusal | null> {
    const { dispatch } = this;
    const foreign = call.edits.flatMap((file) => {
      const standing = standingOf(dispatch, file);
      return standing === "open" ? [] : { name: shown(dispatch, file), standing };
    });
    if (foreign.length === 0) return null;

    // Nothing is claimed for a call that will be refused anyway.
    const closed = foreign.filter(({ standing }) => standing === "closed");
    const answers = await Promise.all(
      (closed.length > 0 ? closed : foreign).map(async ({ name, standing }) => {
        const answer = standing === "closed" ? NO : await this.claims.askFor(standing);
        return answer.granted ? [] : [{ name, ...answer }];
      }),
    );
    const denied = answers.flat();
    if (denied.length === 0) return this.monitor.signal.aborted ? this.refuse(call, ENDING) : null;

    const reason = [
      `You do not own ${denied.map(({ name }) => name).join(", ")}, so nothing was changed.`,
      ...denied.flatMap(({ name, holder, reason }) =>
        holder ? `The node "${holder}" has ${name}.` : (reason ?? []),
      ),
      `Do not write there by other means. If you need the change, name the file and the reason under "out_of_scope_deps" in your report, and carry on with your own files. A scratch file can go in ${dispatch.scratchDir}.`,
    ].join(" ");
    return this.refuse(call, { reason, namesHolder: denied.some(({ holder }) => holder) });
  }

  announce(call: ToolCall): void {
    const edits = call.edits.map((file) => shown(this.dispatch, file));
    this.monitor.emit({ type: "call", ...call, edits });
  }

  private refuse({ name }: ToolCall, refusal: Refusal): Refusal {
    this.monitor.emit({ type: "refused", name, reason: refusal.reason });
    return refusal;
  }
}

/** Whether the worker may write a file, can never write it, or has to ask for it by this name. */
function standingOf(dispatch: Dispatch, file: string): "open" | "closed" | RepoPath {
  const { cwd, trees, owns, offLimits, granted } = dispatch;
  const target = followLinks(path.resolve(cwd, file));
  for (const [repo, tree] of Object.entries(trees)) {
    const inside = pathInside(tree, target);
    if (inside === null) continue;
    if (inside.toLowerCase().split("/").includes(".git")) return "closed";
    const named = { repo, path: inside };
    return mayWrite(owns, offLimits, repo, inside) || includesPath(granted, named) ? "open" : named;
  }
  return isScratch(dispatch, target) ? "open" : "closed";
}

function isScratch(dispatch: Dispatch, target: string): boolean {
  const { cwd, scratchDir, confinement } = dispatch;
  const scratch = confinement ? [scratchDir, TEMP_INSIDE] : [scratchDir];
  if (scratch.some((folder) => pathInside(folder, target) !== null)) return true;
  const kept = [cwd, ...(dispatch.keptFolders ?? [])];
  // On a Mac, each user has a temporary folder outside /tmp.
  const inOwnTemp = (file: string): boolean => pathInside(tmpdir(), followLinks(file)) !== null;
  if (inOwnTemp(target) && ![...kept, path.join(homedir(), ".config")].some(inOwnTemp)) return true;
  return isSharedTemp(target, kept);
}

function shown({ cwd }: Dispatch, file: string): string {
  return pathInside(cwd, followLinks(path.resolve(cwd, file))) ?? file;
}

function pathInside(folder: string, target: string): string | null {
  const prefix = `${followLinks(folder)}/`;
  return target.startsWith(prefix) ? target.slice(prefix.length) : null;
}

/** Where a write would land, even if the file, its folders or a link's target do not exist yet. */
function followLinks(file: string, followed = 0): string {
  try {
    return realpathSync(file);
  } catch {
    const folder = followLinks(path.dirname(file), followed);
    const entry = path.join(folder, path.basename(file));
    const link = followed < MAX_LINKS ? linkTarget(entry) : null;
    return link === null ? entry : followLinks(path.resolve(folder, link), followed + 1);
  }
}

function linkTarget(file: string): string | null {
  try {
    return readlinkSync(file);
  } catch {
    return null;
  }
}
