import { asItIs, includesPath, type RepoPath } from "../plan/outcome";
import { CURRENT_REPO } from "../plan/plan";
import { leavesRepository, mayWrite, normalisePath } from "../plan/scope";
import { unanswered } from "./conversation";
import { changedPaths, latestOutcome } from "./node-run";
import { locate, nodeRun, type Run } from "./run";

const PATH = /^[\p{L}\p{N}_@+./[\]()-]*[\p{L}\p{N}_]$/u;
const HAS_EXTENSION = /\.\p{L}[\p{L}\p{N}]*$/u;
/** Without one of these, "console.log" is more likely code than a file. */
const ABOUT_A_FILE = /\b(file|grant|own|change|edit|write|create|touch|modify|update|add|need)/i;

function wordsOf(text: string): string[] {
  return text
    .split(/[\s`"'“”‘’,;:?!*]+/)
    .map((word) => word.replace(/^\((?![^/]*\)\/)|[.)]+$/g, ""))
    .filter(Boolean);
}

/** A report's request is free text that begins with the file: "Makefile: for the new target". */
export function pathNeeded(need: string): string | undefined {
  const [first] = wordsOf(need);
  if (!first || !PATH.test(first) || leavesRepository(first)) return undefined;
  const standsAlone = /^`?(:|$)/.test(need.slice(need.indexOf(first) + first.length).trim());
  return /[./]/.test(first) || standsAlone ? normalisePath(first) : undefined;
}

export function pathsInQuestion(text: string): string[] {
  if (!ABOUT_A_FILE.test(text)) return [];
  return wordsOf(text)
    .filter((word) => PATH.test(word) && HAS_EXTENSION.test(word) && !/^(e\.g|i\.e)$/i.test(word))
    .filter((word) => !leavesRepository(word))
    .map(normalisePath);
}

/** What a node's worker is still asking: its last report's requests, and its open questions. */
function requestsOf(run: Run, id: string): { needs: string[]; questions: string[] } {
  const record = nodeRun(run, id);
  const report = record.rewound ? undefined : asItIs(latestOutcome(record))?.report;
  const questions = unanswered(record).map(({ text }) => text);
  return { needs: report?.out_of_scope_deps ?? [], questions };
}

/** The node neither has the file nor has changed it. */
function lacks(run: Run, id: string, file: RepoPath): boolean {
  const record = nodeRun(run, id);
  return (
    record.state !== "skipped" &&
    !mayWrite(
      locate(run, id)?.node.owns ?? [],
      run.proposal.plan.offLimits,
      file.repo,
      file.path,
    ) &&
    !includesPath(record.granted, file) &&
    !includesPath(changedPaths(record), file)
  );
}

/** The files that a worker seems to wait for. It names them from the repository it starts in. */
export function filesAskedFor(run: Run, id: string): RepoPath[] {
  const { needs, questions } = requestsOf(run, id);
  const paths = [
    ...needs.flatMap((need) => pathNeeded(need) ?? []),
    ...questions.flatMap(pathsInQuestion),
  ];
  const repo = locate(run, id)?.node.owns[0]?.repo ?? CURRENT_REPO;
  return [...new Set(paths)].map((path) => ({ repo, path })).filter((file) => lacks(run, id, file));
}

/** Where a person names the file, any mention of it by the worker will do. */
export function waitsFor(run: Run, id: string, file: RepoPath): boolean {
  const { needs, questions } = requestsOf(run, id);
  const mentions = (text: string): boolean =>
    /\s/.test(file.path)
      ? text.includes(file.path)
      : wordsOf(text).some((word) => normalisePath(word) === file.path);
  return lacks(run, id, file) && [...needs, ...questions].some(mentions);
}
