import { removersOf, writersOf } from "../git/authors";
import { listDiff, readPatch, type PatchOptions } from "../git/diff";
import { runGit } from "../git/git";
import { inStore } from "../git/repository";
import { UserError } from "../plan/user-error";
import type { Run } from "../run/run";
import { loadRun } from "../store/runs";
import type { ChangedFile } from "../view/gate/files";
import { flagged } from "../view/gate/owners";
import { parsePatch, withCredit, type FilePatch } from "../view/gate/patch";
import { findStubs, STUB_WORDS, type Stub } from "../view/gate/stubs";
import { pathLabel } from "../view/node-names";
import { nodeSpans, type Span } from "./changes";

const MAX_PATCH_BYTES = 400_000;
const MAX_TEXT_BYTES = 32_000_000;
const MAX_SCAN_BYTES = 16_000_000;
const MAX_CONTEXT = 100_000;
const REMEMBERED = 400;

/** Commits never change, and a live page asks about the same ones again at every event. */
function remembered<Value>(read: (span: Span) => Promise<Value>): (span: Span) => Promise<Value> {
  const known = new Map<string, Value>();
  return async (span) => {
    const key = [span.repo.gitDir, span.repo.name, span.from, span.to].join("\0");
    const value = known.get(key) ?? (await read(span));
    if (known.size >= REMEMBERED) known.clear();
    known.set(key, value);
    return value;
  };
}

const filesOfSpan = remembered(async ({ repo, from, to }): Promise<ChangedFile[]> => {
  const files = from === to ? [] : await listDiff(repo, from, to);
  return files.map((file) => ({
    ...file,
    repo: repo.name,
    from,
    to,
    label: pathLabel({ repo: repo.name, path: file.path }),
  }));
});

const stubsOfSpan = remembered(async ({ repo, from, to }) => {
  const args = ["diff-tree", "-r", "-p", "-U0", "--find-renames", `-G${STUB_WORDS}`, from, to];
  const options = { ...inStore(repo), config: ["core.quotePath=false"], maxBytes: MAX_SCAN_BYTES };
  const { stdout, truncated } = await runGit(args, options);
  const stubs = findStubs(stdout).map((stub) => ({
    ...stub,
    path: pathLabel({ repo: repo.name, path: stub.path }),
  }));
  return { stubs, truncated };
});

export async function filesIn(spans: Span[]): Promise<ChangedFile[]> {
  return (await Promise.all(spans.map(filesOfSpan))).flat();
}

export async function stubsIn(spans: Span[]): Promise<{ stubs: Stub[]; truncated: boolean }> {
  const scans = await Promise.all(spans.filter(({ from, to }) => from !== to).map(stubsOfSpan));
  return {
    stubs: scans.flatMap(({ stubs }) => stubs),
    truncated: scans.some(({ truncated }) => truncated),
  };
}

export async function nodeFiles(id: string, node: string): Promise<ChangedFile[]> {
  const run = await loadRun(id);
  return (await filesIn(nodeSpans(run, node))).map((file) => flagged(run, node, file));
}

type Query = (name: "repo" | "from" | "to" | "path" | "oldPath" | "context" | "credit") => string;

export async function filePatch(id: string, query: Query): Promise<FilePatch> {
  const context = Math.min(MAX_CONTEXT, Math.max(0, Math.trunc(Number(query("context"))) || 0));
  const { patch, truncated } = await patchOf(id, query, { context, maxBytes: MAX_PATCH_BYTES });
  const parsed = parsePatch(patch, truncated);
  if (!query("credit")) return parsed;
  const repo = repoOf(await loadRun(id), query("repo"));
  const [writers, removers] = await Promise.all([
    writersOf(repo, repo.base, query("to"), query("path")),
    removersOf(repo, query("from"), query("to"), query("oldPath")),
  ]);
  return withCredit(parsed, writers, removers);
}

/** For a diff that is too long to draw. A browser shows plain text of any sensible size. */
export async function filePatchText(id: string, query: Query): Promise<string> {
  const { patch, truncated } = await patchOf(id, query, { maxBytes: MAX_TEXT_BYTES });
  return truncated ? `${patch}\n[Cut off here. "wavegate diff ${id}" prints all of it.]\n` : patch;
}

async function patchOf(
  id: string,
  query: Query,
  options: PatchOptions,
): Promise<{ patch: string; truncated: boolean }> {
  const repo = repoOf(await loadRun(id), query("repo"));
  const [from, to, paths] = [query("from"), query("to"), [query("oldPath"), query("path")]];
  if (![from, to].every((commit) => /^[0-9a-f]{40,64}$/.test(commit)) || paths.includes("")) {
    throw new UserError("Name a file, and two commits by their full hashes.");
  }
  return readPatch(repo, from, to, { ...options, paths });
}

export function repoOf(run: Run, name: string): Span["repo"] {
  const repo = run.proposal.repos.find((candidate) => candidate.name === name);
  if (!repo) throw new UserError(`The run ${run.id} has no repository named ${name}.`);
  return repo;
}
