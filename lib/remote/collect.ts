import { writeFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { worktreeOf, type Site } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import { changesBetween, commitTree, treeOf } from "../git/commits";
import { saveRef } from "../git/refs";
import { fetchRefs, listRemoteRefs, readParcel } from "../git/transport";
import { NO_USAGE } from "../plan/budget";
import type { Outcome } from "../plan/outcome";
import { CURRENT_REPO } from "../plan/plan";
import type { CommandResult, Work } from "../plan/work";
import {
  COMMAND_LOG,
  OUTCOME_FILE,
  reportedOutcomeSchema,
  resultRefs,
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
  const refs = resultRefs(claim.ticket);
  const delivered = await fetchResult(claim, CURRENT_REPO);
  const record = delivered.get(refs.record);
  if (!record) return null;

  const work: Work[] = [];
  for (const { name, start } of claim.spec.repos) {
    const own = name === CURRENT_REPO ? delivered : await fetchResult(claim, name);
    const commit = own.get(refs.work);
    if (commit) work.push(await adopt(claim, name, start, commit));
  }
  const outcome = await unpackRecord(claim.site, record);
  if (work.length === claim.spec.repos.length) return { ...outcome, work };
  return outcome.end.kind === "finished"
    ? { ...outcome, end: invalid("It holds no work.") }
    : outcome;
}

/** Ref to commit, for what the attempt pushed from one repository. */
async function fetchResult(
  { ticket, site, remote }: Claim,
  name: string,
): Promise<Map<string, string>> {
  const link = { repo: worktreeOf(site, name).repo, remote };
  const listed = await listRemoteRefs(link, resultRefs(ticket).folder);
  const found = new Map(listed.map(({ ref, commit }) => [ref, commit]));
  if (found.size > 0) await fetchRefs(link, [...found.keys()], { inspect: true });
  return found;
}

/** Only the tree is taken. Its parent, message, author and list of changes are made here. */
async function adopt(
  { spec, site }: Claim,
  name: string,
  start: string,
  theirs: string,
): Promise<Work> {
  const { repo } = worktreeOf(site, name);
  const tree = await treeOf(repo, theirs);
  const commit = await commitTree(repo, { tree, parent: start, message: spec.message });
  const [changes] = await Promise.all([
    changesBetween(repo, start, commit),
    saveRef(repo, spec.ref, commit),
  ]);
  return { repo: name, start, commit, ref: spec.ref, changes };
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
  const end = invalid(z.prettifyError(error).replaceAll("\n", " "));
  return { end, usage: NO_USAGE, notes: [], commands: [] };
}

function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

function invalid(why: string): Outcome["end"] {
  return { kind: "failed", cause: "remote", message: `The remote result is not valid. ${why}` };
}
