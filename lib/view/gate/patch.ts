export interface DiffLine {
  kind: "context" | "added" | "removed";
  text: string;
  /** Its number in the old file and in the new one, where it is in them. */
  old: number | null;
  new: number | null;
  /** How many characters were cut from its end. */
  clipped?: number;
  noNewline?: boolean;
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
      if (++count > MAX_LINES) return { hunks, truncated: true };
      const clipped = row.length - 1 - MAX_LINE_LENGTH;
      hunk.lines.push({
        kind,
        text: row.slice(1, 1 + MAX_LINE_LENGTH),
        old: kind === "added" ? null : oldLine++,
        new: kind === "removed" ? null : newLine++,
        ...(clipped > 0 && { clipped }),
      });
    }
  }
  return { hunks: hunks.filter(({ lines }) => lines.length > 0), truncated: cutShort };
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
