import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";

const MAX_BYTES = 16 * 1024 * 1024;
const TAIL_ENTRIES = 100;
/** Larger than any one entry, which back ends bound, so a page always makes progress. */
const PAGE_BYTES = 256 * 1024;

export type TranscriptEntry =
  | { type: "text"; text: string; stream: "stdout" | "stderr" }
  | { type: "call"; id: string; name: string; input: string; edits: string[] }
  | { type: "call-result"; id: string; output: string; failed: boolean }
  | { type: "refused"; name: string; reason: string }
  | { type: "notice"; kind: string; text: string };

export interface TranscriptWriter {
  write(entry: TranscriptEntry): void;
  close(): void;
}

/** One JSON line per entry. Past the cap it keeps only the last entries, and says so. */
export function openTranscript(file: string): TranscriptWriter {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const descriptor = openSync(file, "a", 0o600);
  const tail: TranscriptEntry[] = [];
  let bytes = 0;
  let omitted = 0;

  const put = (entry: TranscriptEntry): void => {
    try {
      bytes += writeSync(descriptor, `${JSON.stringify(entry)}\n`);
    } catch {
      // On a full disk the store's next write reports it; a transcript is no reason to crash.
    }
  };
  const notice = (text: string): void => put({ type: "notice", kind: "truncated", text });

  return {
    write(entry) {
      if (bytes < MAX_BYTES) return put(entry);
      if (tail.length === 0) notice("Transcript truncated at 16 MB. Its end follows when it ends.");
      if (tail.push(entry) <= TAIL_ENTRIES) return;
      tail.shift();
      omitted += 1;
    },
    close() {
      if (omitted > 0) notice(`${omitted} entries are left out here.`);
      tail.forEach(put);
      closeSync(descriptor);
    },
  };
}

export interface TranscriptPage {
  entries: TranscriptEntry[];
  /** The offset of the next page. */
  next: number;
  size: number;
}

export async function readTranscript(file: string, offset: number): Promise<TranscriptPage> {
  const handle = await open(file).catch(() => null);
  if (!handle) return { entries: [], next: offset, size: 0 };
  try {
    const { size } = await handle.stat();
    const { buffer, bytesRead } = await handle.read(
      Buffer.alloc(PAGE_BYTES),
      0,
      PAGE_BYTES,
      offset,
    );
    const whole = buffer.subarray(0, bytesRead).lastIndexOf("\n") + 1;
    const entries = buffer.toString("utf8", 0, whole).split("\n").flatMap(parseEntry);
    return {
      entries,
      next: offset + (whole === 0 && bytesRead === PAGE_BYTES ? bytesRead : whole),
      size,
    };
  } finally {
    await handle.close();
  }
}

/** A page may start inside a line, and a crash may cut one short. */
function parseEntry(line: string): TranscriptEntry[] {
  try {
    return line.startsWith('{"type"') ? [JSON.parse(line) as TranscriptEntry] : [];
  } catch {
    return [];
  }
}
