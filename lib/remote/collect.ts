import { writeFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { worktreeOf, type Site } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import { changesBetween, treeOf } from "../git/commits";
import { joinMessages, withTrailers } from "../git/own-message";
import { describeCommit } from "../git/repository";
import { saveRef } from "../git/refs";
import { commitWork } from "../git/showing";
import { fetchRefs, listRemoteRefs, readParcel } from "../git/transport";
import { NO_USAGE } from "../plan/budget";
import type { Outcome } from "../plan/outcome";
import { CURRENT_REPO } from "../plan/plan";
import type { CommandResult, Work } from "../plan/work";
import {
  attemptRefs,
  COMMAND_LOG,
  OUTCOME_FILE,
  reportedOutcomeSchema,
  TRANSCRIPT_FILE,
  type Ticket,
} from "./protocol";

export interface Claim {
  ticket: Ticket;
  spec: AttemptSpec;
  site: Site;
  remote: string;
}

/** What an attempt delivered to the git remote, audited here; `null` if it delivered nothing. */
export async function collectResult(claim: Claim): Promise<Outcome | null> {
  try {
    return await takeResult(claim);
  } catch (error) {
    // Unlike a git remote that is out of reach, this would be no better after a resume.
    if (!/fsck error/.test(String(error))) throw error;
    return invalid((error as Error).message);
  }
}

async function takeResult(claim: Claim): Promise<Outcome | null> {
  const refs = attemptRefs(claim.ticket);
  const delivered = await fetchResult(claim, CURRENT_REPO);
  const record = delivered.get(refs.record);
  if (!record) return null;

  const work: Work[] = [];
  for (const point of claim.spec.repos) {
    const { name } = point;
    const own = name === CURRENT_REPO ? delivered : await fetchResult(claim, name);
    const commit = own.get(refs.work);
    if (commit) work.push(await adopt(claim, point, commit));
  }
  const outcome = await unpackRecord(claim.site, record);
  if (work.length === claim.spec.repos.length) return { ...outcome, work };
  if (outcome.end.kind !== "finished" || claim.spec.throwaway) return outcome;
  return { ...outcome, end: invalid("It holds no work.").end };
}

/** Ref to commit, for what the attempt pushed from one repository. */
async function fetchResult(
  { ticket, site, remote }: Claim,
  name: string,
): Promise<Map<string, string>> {
  const link = { repo: worktreeOf(site, name).repo, remote };
  const { folder, work, record } = attemptRefs(ticket);
  const found = await listRemoteRefs(link, folder);
  const results = [work, record].filter((ref) => found.has(ref));
  if (results.length > 0) await fetchRefs(link, results, { inspect: true });
  return found;
}

/** Only the tree and the message are taken. Its parent, author and list of changes are made here. */
async function adopt(
  { spec, site }: Claim,
  point: AttemptSpec["repos"][number],
  theirs: string,
): Promise<Work> {
  const { name, start } = point;
  const { repo } = worktreeOf(site, name);
  const tree = await treeOf(repo, theirs);
  const words = joinMessages([await describeCommit(repo, theirs, "%B")]) ?? "";
  const isOwn = theirs !== start && words !== spec.message;
  const message = isOwn ? joinMessages([words.replace(/^Wavegate-\w+: .*$/gm, "")]) : undefined;
  const made = await commitWork(repo, point, {
    tree,
    message: withTrailers(message, spec.message),
  });
  const [changes] = await Promise.all([
    changesBetween(repo, made.start, made.commit),
    saveRef(repo, spec.ref, made.commit),
  ]);
  return { ...made, repo: name, ref: spec.ref, changes, message };
}

async function unpackRecord(site: Site, record: string): Promise<Outcome> {
  const { repo } = worktreeOf(site, CURRENT_REPO);
  const unpack = async (name: string): Promise<string | undefined> => {
    const text = await readParcel(repo, record, name);
    if (text === null) return undefined;
    await writeFile(path.join(site.recordDir, name), text, { mode: 0o600 });
    return path.relative(site.home, path.join(site.recordDir, name));
  };
  const withOwnLog = async (command: CommandResult): Promise<CommandResult> => {
    const name = path.basename(command.log ?? "");
    return { ...command, log: COMMAND_LOG.test(name) ? await unpack(name) : undefined };
  };

  // The whole transcript takes the place of the glimpses that heartbeats gave.
  const [text] = await Promise.all([
    readParcel(repo, record, OUTCOME_FILE),
    unpack(TRANSCRIPT_FILE),
  ]);
  const { data, error } = reportedOutcomeSchema.safeParse(parseJson(text));
  if (data) return { ...data, commands: await Promise.all(data.commands.map(withOwnLog)) };
  return invalid(z.prettifyError(error));
}

function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

function invalid(why: string): Outcome {
  const message = `The remote result is not valid. ${why.replaceAll("\n", " ")}`;
  const end = { kind: "failed", cause: "remote", message } as const;
  return { end, usage: NO_USAGE, notes: [], commands: [] };
}
