import { plural } from "../format";

/** One file's change between two commits of a repository. */
export interface ChangedFile {
  repo: string;
  from: string;
  to: string;
  path: string;
  oldPath: string;
  /** The path, with its repository's name where that is needed. */
  label: string;
  status: "A" | "M" | "D" | "R";
  added: number;
  removed: number;
  binary: boolean;
  mode: string;
  oldMode: string;
  /** Changes whenever this file's diff does. */
  version: string;
  /** How many of its changed lines differ only in how they end. */
  endings?: number;
  /** The workers that changed it, in the order in which they ran. */
  authors?: string[];
  flag?: "outside" | "granted" | "claimed" | "revised";
}

/** A worker that adds a vendored folder may change tens of thousands of files. */
export const FIRST_DRAWN = 400;

/** Past this many changed lines, a diff is drawn only on request. */
const LARGE_LINES = 500;

const MODES: Record<string, string> = {
  "100644": "a plain file",
  "100755": "executable",
  "120000": "a symbolic link",
  "160000": "a submodule",
};

export function isLarge({ added, removed }: ChangedFile): boolean {
  return added + removed > LARGE_LINES;
}

/** A mark under this key lapses by itself when the file changes. */
export function viewedKey({ label, version }: ChangedFile): string {
  return `${label}@${version}`;
}

export function fileAnchor(owner: string | null, label: string): string {
  const plain = (text: string): string =>
    text.replace(/[^\w./-]/g, (odd) => `~${odd.charCodeAt(0)}~`);
  return `file:${plain(owner ?? "")}:${plain(label)}`;
}

/** What a file's lines cannot show. */
export function modeNote({ status, mode, oldMode }: ChangedFile): string | null {
  if (status === "D" || mode === oldMode || (status === "A" && mode === "100644")) return null;
  return `${status === "A" ? "It is" : "It is now"} ${MODES[mode] ?? `mode ${mode}`}.`;
}

export function endingsNote({ endings = 0, added, removed }: ChangedFile): string | null {
  if (endings > 0 && endings === added && endings === removed) return "Only line endings changed.";
  // One alone is most often a last line that gained its line break, which its row says.
  return endings > 1 ? `${endings} of these lines changed only their line ending.` : null;
}

export function whyNoLines(file: ChangedFile): string | null {
  if (file.binary) return "Binary file, not shown.";
  if (file.added + file.removed > 0) return null;
  if (file.status === "R") return "Renamed without changes.";
  return file.status === "M" ? "No line changed." : "Empty file.";
}

export function totalsOf(files: ChangedFile[]): { files: string; added: number; removed: number } {
  return {
    files: plural(files.length, "file"),
    added: files.reduce((sum, { added }) => sum + added, 0),
    removed: files.reduce((sum, { removed }) => sum + removed, 0),
  };
}
