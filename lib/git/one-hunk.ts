// The difference between two files of any size, holding one piece of each at a time.
import { closeSync, openSync, readSync, statSync } from "node:fs";

const PIECE = 1 << 16;
const CONTEXT = 3;
const NEWLINE = 10;
/** Git's own test: a zero among this many bytes. */
const BINARY_PROBE = 8000;

function read(file: string, from: number, length: number): Buffer {
  const descriptor = openSync(file, "r");
  const piece = Buffer.allocUnsafe(length);
  const got = readSync(descriptor, piece, 0, length, from);
  closeSync(descriptor);
  return piece.subarray(0, got);
}

function* pieces(file: string, from: number, to: number): Generator<Buffer> {
  for (let at = from; at < to; at += PIECE) yield read(file, at, Math.min(PIECE, to - at));
}

export const isBinary = (file: string): boolean => read(file, 0, BINARY_PROBE).includes(0);

/** From the first line that differs to the last, as a unified diff shows it. */
export function* oneHunk(oldFile: string, newFile: string): Generator<Buffer> {
  const [oldSize, newSize] = [statSync(oldFile).size, statSync(newFile).size];
  const shorter = Math.min(oldSize, newSize);
  const head = commonBytes(shorter, (done, length) => [
    read(oldFile, done, length),
    read(newFile, done, length),
  ]);
  const start = lineStart(oldFile, head);
  const tail = commonBytes(shorter - start, (done, length) => [
    read(oldFile, oldSize - done - length, length).reverse(),
    read(newFile, newSize - done - length, length).reverse(),
  ]);
  const startsLine = (file: string, at: number): boolean =>
    at === start || read(file, at - 1, 1)[0] === NEWLINE;
  const isWhole = startsLine(oldFile, oldSize - tail) && startsLine(newFile, newSize - tail);
  const oldEnd = isWhole ? oldSize - tail : lineEnd(oldFile, oldSize - tail, oldSize);
  const newEnd = oldEnd + newSize - oldSize;

  let [first, last] = [start, oldEnd];
  for (let line = 0; line < CONTEXT; line++) {
    first = lineStart(oldFile, Math.max(0, first - 1));
    last = lineEnd(oldFile, last, oldSize);
  }
  const skipped = countLines(oldFile, 0, first);
  const range = (lines: number): string => `${lines === 0 ? skipped : skipped + 1},${lines}`;
  const oldLines = countLines(oldFile, first, last);
  const newLines = countLines(newFile, first, last + newSize - oldSize);
  yield Buffer.from(`@@ -${range(oldLines)} +${range(newLines)} @@\n`);
  yield* marked(" ", oldFile, first, start);
  yield* marked("-", oldFile, start, oldEnd);
  yield* marked("+", newFile, start, newEnd);
  yield* marked(" ", oldFile, oldEnd, last);
}

function commonBytes(
  most: number,
  next: (done: number, length: number) => [Buffer, Buffer],
): number {
  for (let done = 0; done < most; done += PIECE) {
    const [a, b] = next(done, Math.min(PIECE, most - done));
    if (!a.equals(b)) return done + a.findIndex((byte, at) => byte !== b[at]);
  }
  return most;
}

/** Where the line begins that holds the byte at `at`. */
function lineStart(file: string, at: number): number {
  for (let end = at; end > 0; end -= PIECE) {
    const from = Math.max(0, end - PIECE);
    const found = read(file, from, end - from).lastIndexOf(NEWLINE);
    if (found >= 0) return from + found + 1;
  }
  return 0;
}

/** Just past the line that holds the byte at `at`. */
function lineEnd(file: string, at: number, size: number): number {
  for (let from = at; from < size; from += PIECE) {
    const found = read(file, from, PIECE).indexOf(NEWLINE);
    if (found >= 0) return from + found + 1;
  }
  return size;
}

function countLines(file: string, from: number, to: number): number {
  let lines = 0;
  let lastByte: number | undefined = NEWLINE;
  for (const piece of pieces(file, from, to)) {
    for (let at = 0; at < piece.length; at++) if (piece[at] === NEWLINE) lines++;
    lastByte = piece.at(-1);
  }
  return lastByte === NEWLINE ? lines : lines + 1;
}

function* marked(mark: string, file: string, from: number, to: number): Generator<Buffer> {
  let atLineStart = true;
  for (const piece of pieces(file, from, to)) {
    const text = piece.toString("latin1").replace(/\n(?!$)/g, `\n${mark}`);
    yield Buffer.from(atLineStart ? mark + text : text, "latin1");
    atLineStart = piece.at(-1) === NEWLINE;
  }
  if (!atLineStart) yield Buffer.from("\n\\ No newline at end of file\n");
}
