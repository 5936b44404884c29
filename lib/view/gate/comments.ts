import { MAX_QUOTE, type Comment, type Written } from "../../run/comment";
import { fileAnchor, type ChangedFile } from "./files";
import type { DiffLine } from "./patch";

export { placeName } from "../../run/comment";

export type Place = Omit<Written, "text">;

export interface CommentView extends Comment {
  /** Its file has changed since it was written. */
  outdated: boolean;
  /** Its work is no longer part of the run, so it is never sent. */
  aside: boolean;
  remark?: string;
}

export interface CommentsView {
  comments: CommentView[];
  canWrite: boolean;
  canSend: boolean;
}

/** A comment that is being typed. With an `id`, it replaces that one. */
export interface Draft {
  key: string;
  place: Place;
  id?: number;
}

export interface Thread {
  key: string;
  place: Place;
  saved?: CommentView;
  draft?: Draft;
  /** The file under which it is drawn, if the page has one for it. */
  anchor: string | null;
}

/** Without a line, it is about the whole file. `null` if no worker changed that. */
export function draftAt(file: ChangedFile, line?: DiffLine): Draft | null {
  const { label, version, authors = [] } = file;
  const node = authors.find((author) => author === line?.author) ?? authors.at(-1);
  if (node === undefined) return null;
  const place: Place = {
    node,
    label,
    version,
    side: line?.new === null ? "old" : "new",
    line: line?.new ?? line?.old ?? null,
    quote: line?.text.trim().slice(0, MAX_QUOTE) ?? "",
  };
  return { key: JSON.stringify([label, version, place.side, place.line]), place };
}

export function editOf({ id, node, label, version, side, line, quote }: Comment): Draft {
  return { key: String(id), id, place: { node, label, version, side, line, quote } };
}

/** The file reads as it did then, whatever it is being compared with. */
export function isSameFile(place: Place, file: ChangedFile): boolean {
  return place.label === file.label && place.version.split("-")[1] === file.version.split("-")[1];
}

export function isAtLine(place: Place, file: ChangedFile, line: DiffLine): boolean {
  if (place.line === null) return false;
  if (place.side === "new") return place.line === line.new && isSameFile(place, file);
  return line.kind === "removed" && place.line === line.old && place.version === file.version;
}

/** Each comment and draft once, with the one place on the page at which it is drawn. */
export function threadsOf(
  comments: CommentView[],
  drafts: Draft[],
  groups: { worker: { id: string } | null; files: ChangedFile[] }[],
): Thread[] {
  const anchorOf = (place: Place): string | null => {
    const shown = groups.flatMap(({ worker, files }) =>
      files
        .filter(({ label }) => label === place.label)
        .map((file) => ({ file, anchor: fileAnchor(worker?.id ?? null, file.label) })),
    );
    const best =
      shown.find(({ file }) => file.version === place.version) ??
      shown.find(({ file }) => isSameFile(place, file)) ??
      shown.find(({ file }) => file.authors?.includes(place.node));
    return best?.anchor ?? null;
  };
  const threads = new Map<string, Thread>();
  for (const saved of comments) {
    const { key, place } = editOf(saved);
    threads.set(key, { key, place, saved, anchor: saved.aside ? null : anchorOf(place) });
  }
  for (const draft of drafts) {
    const { key, place } = draft;
    threads.set(key, { key, place, anchor: anchorOf(place), ...threads.get(key), draft });
  }
  return [...threads.values()];
}
