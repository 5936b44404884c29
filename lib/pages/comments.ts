import * as z from "zod";
import { changeComments } from "../control/comments";
import { writersOf } from "../git/authors";
import { readFileAt } from "../git/repository";
import { UserError } from "../plan/user-error";
import { MAX_QUOTE, writtenSchema, type Comment, type Written } from "../run/comment";
import { locate, type Run } from "../run/run";
import { loadHistory, loadRun } from "../store/runs";
import { isSameFile, type CommentsView } from "../view/gate/comments";
import { commentsView } from "../view/gate/comments-view";
import type { ChangedFile } from "../view/gate/files";
import { focusOf, nodesIn } from "../view/gate/focus";
import { withAuthors } from "../view/gate/owners";
import { workerView } from "../view/gate/workers";
import { nodeSpans, runSpans } from "./changes";
import { changesIn } from "./gate-changes";
import { filesIn, repoOf } from "./gate-files";

/** The files that the run's latest review shows. */
async function latestFiles(run: Run): Promise<ChangedFile[]> {
  const focus = focusOf(run);
  const workers = nodesIn(run, focus).map((node) => workerView(run, node, []));
  return (await changesIn(run, focus, workers)).flatMap(({ files }) => files);
}

async function ownFiles(run: Run, node: string): Promise<ChangedFile[]> {
  return run.nodes.has(node) ? filesIn(nodeSpans(run, node)) : [];
}

async function isOutdated(run: Run, latest: ChangedFile[], comment: Comment): Promise<boolean> {
  const shown = latest.filter(({ label }) => label === comment.label);
  const files = shown.length > 0 ? shown : await ownFiles(run, comment.node);
  return !files.some((file) => isSameFile(comment, file));
}

export async function commentsOf(run: Run): Promise<CommentsView> {
  const latest = run.comments.length > 0 ? await latestFiles(run) : [];
  const outdated = await Promise.all(run.comments.map((one) => isOutdated(run, latest, one)));
  return commentsView(run, outdated);
}

const keptSchema = z.array(writtenSchema.omit({ node: true }).extend({ owner: z.string() }));
/** How the first release kept unsent comments, in the browser. */
export type KeptInBrowser = z.infer<typeof keptSchema>;

/** They do not say when they were written, so one that fits no work since a rewind is set aside. */
export async function adoptComments(id: string, kept: KeptInBrowser): Promise<void> {
  const { data: comments, error } = keptSchema.safeParse(kept);
  if (!comments) {
    throw new UserError(`This browser's comments cannot be stored. ${z.prettifyError(error)}`);
  }
  const run = await loadRun(id);
  const latest = await latestFiles(run);
  const rewinds = (await loadHistory(id)).flatMap(({ event }) =>
    event.type === "run.rewound" ? event.wave : [],
  );
  for (const { owner: node, ...rest } of comments) {
    const written: Written = { ...rest, node };
    const wave = locate(run, node)?.node.wave ?? Infinity;
    const fits = [...latest, ...(await ownFiles(run, node))].some((f) => isSameFile(written, f));
    const rewound = !fits && rewinds.some((to) => to === 0 || to < wave);
    await changeComments(id, { save: { ...written, rewound } }, "dashboard");
  }
}

/** `place` is `FILE` or `FILE:LINE`, in the work as it now stands. */
export async function commentAt(
  id: string,
  place: string,
  text: string,
  to?: string,
): Promise<Comment> {
  const run = await loadRun(id);
  const [, name = place, number] = /^(.+):(\d+)$/s.exec(place) ?? [];
  const label = name.replace(/^\.\//, "");
  const isIt = (file: ChangedFile): boolean => file.label === label;
  const file =
    (await latestFiles(run)).find(isIt) ??
    withAuthors(run, await filesIn(runSpans(run))).find(isIt);
  const last = file?.authors?.at(-1);
  if (!file || !last) throw new UserError(`No worker of ${id} has changed ${label}.`);
  if (to !== undefined && !file.authors?.includes(to)) {
    throw new UserError(`${to} did not change ${label}. ${file.authors?.join(" and ")} did.`);
  }

  const line = number === undefined ? null : Number(number);
  const repo = repoOf(run, file.repo);
  const content = line && !file.binary && (await readFileAt(repo, file.to, file.path));
  const lines = content ? content.replace(/\n$/, "").split("\n") : [];
  const quote = line === null ? "" : lines[line - 1];
  if (quote === undefined) {
    throw new UserError(
      `${label} has no line ${line}. Name the file alone to comment on all of it.`,
    );
  }
  const writer = line && (await writersOf(repo, repo.base, file.to, file.path)).get(line);
  const written: Written = {
    node: to ?? file.authors?.find((author) => author === writer) ?? last,
    label,
    version: file.version,
    side: "new",
    line,
    quote: quote.trim().slice(0, MAX_QUOTE),
    text,
  };
  const { comments } = await changeComments(id, { save: written }, "cli");
  const saved = comments.findLast((one) => one.label === label && one.text === text.trim());
  if (!saved) throw new Error("The comment was not stored.");
  return saved;
}
