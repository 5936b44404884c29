export interface DiffLine {
  kind: "context" | "added" | "removed";
  text: string;
  /** Its number in the old file and in the new one, where it is in them. */
  old: number | null;
  new: number | null;
  /** How many characters were cut from its end. */
  clipped?: number;
  noNewline?: boolean;
  /** Given for a changed line, where the lines of the patch do not all end alike. */
  ending?: "LF" | "CRLF";
  /** Who wrote or removed it, in a file that several workers changed. */
  author?: string;
}

export interface Hunk {
  header: string;
  lines: DiffLine[];
}

export interface FilePatch {
  hunks: Hunk[];
  truncated: boolean;
}

export const MAX_LINES = 3_000;
export const MAX_LINE_LENGTH = 2_000;
export const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

const KINDS: Record<string, DiffLine["kind"]> = { " ": "context", "+": "added", "-": "removed" };

/** Reads git's patch of one file. Unlike a general parser, it accepts one that was cut short. */
export function parsePatch(patch: string, cutShort = false): FilePatch {
  const hunks: Hunk[] = [];
  const crlf = new Set<DiffLine>();
  let truncated = cutShort;
  let hunk: Hunk | undefined;
  let [oldLine, newLine, count] = [0, 0, 0];

  for (const row of patch.split("\n")) {
    const header = HUNK_HEADER.exec(row);
    const kind = KINDS[row.charAt(0)];
    if (header) {
      [oldLine, newLine] = [Number(header[1]), Number(header[2])];
      hunks.push((hunk = { header: row, lines: [] }));
    } else if (row.startsWith("diff ")) {
      // A file that becomes a link has two patches.
      hunk = undefined;
    } else if (row.startsWith("\\")) {
      const last = hunk?.lines.at(-1);
      if (last) last.noNewline = true;
    } else if (hunk && kind) {
      if (++count > MAX_LINES) {
        truncated = true;
        break;
      }
      const text = row.slice(1, row.endsWith("\r") ? -1 : undefined);
      const clipped = text.length - MAX_LINE_LENGTH;
      const line = {
        kind,
        text: text.slice(0, MAX_LINE_LENGTH),
        old: kind === "added" ? null : oldLine++,
        new: kind === "removed" ? null : newLine++,
        ...(clipped > 0 && { clipped }),
      };
      hunk.lines.push(line);
      if (row.endsWith("\r")) crlf.add(line);
    }
  }
  const ended = hunks.flatMap(({ lines }) => lines).filter(({ noNewline }) => !noNewline);
  if (new Set(ended.map((line) => crlf.has(line))).size > 1) {
    for (const line of ended.filter(({ kind }) => kind !== "context"))
      line.ending = crlf.has(line) ? "CRLF" : "LF";
  }
  return { hunks: hunks.filter(({ lines }) => lines.length > 0), truncated };
}

type Authors = ReadonlyMap<number, string>;

/** A line that no worker wrote goes with the nearest change. */
export function withCredit(patch: FilePatch, writers: Authors, removers: Authors): FilePatch {
  const hunks = patch.hunks.map(({ header, lines }) => {
    const own = lines.map((line) =>
      line.new === null ? removers.get(line.old ?? 0) : writers.get(line.new),
    );
    const changes = lines.flatMap(({ kind }, at) => (kind !== "context" && own[at] ? at : []));
    const nearest = (at: number): number =>
      changes.reduce((a, b) => (Math.abs(b - at) < Math.abs(a - at) ? b : a), Infinity);
    const credited = lines.map((line, at) => ({
      ...line,
      author: own[at] ?? (line.kind === "context" ? own[nearest(at)] : undefined),
    }));
    return { header, lines: credited };
  });
  return { ...patch, hunks };
}

export type LinePair = [left: DiffLine | null, right: DiffLine | null];

/** Puts each removed line beside the line that replaced it. */
export function sideBySide(lines: DiffLine[]): LinePair[] {
  const pairs: LinePair[] = [];
  let unanswered = 0;
  for (const line of lines) {
    if (line.kind === "removed") {
      pairs.push([line, null]);
    } else if (line.kind === "context") {
      unanswered = pairs.push([line, line]);
    } else {
      pairs[unanswered] = [pairs[unanswered]?.[0] ?? null, line];
      unanswered += 1;
    }
  }
  return pairs;
}
