import type { Readable } from "node:stream";

/**
 * Calls `onLine` for each line, holding at most `maxLength` characters of one. `omitted` counts the
 * characters that were cut from its end.
 */
export function readLines(
  stream: Readable,
  maxLength: number,
  onLine: (line: string, omitted: number) => void,
): Promise<void> {
  let line = "";
  let omitted = 0;
  const finish = (): void => {
    onLine(line.replace(/\r$/, ""), omitted);
    line = "";
    omitted = 0;
  };

  stream.setEncoding("utf8").on("data", (chunk: string) => {
    chunk.split("\n").forEach((part, index) => {
      if (index > 0) finish();
      const room = maxLength - line.length;
      line += part.slice(0, room);
      omitted += Math.max(0, part.length - room);
    });
    // A flood of output must leave timers and the stop request their turn.
    stream.pause();
    setImmediate(() => stream.resume());
  });

  return new Promise((resolve) => {
    stream.on("close", () => {
      if (line !== "") finish();
      resolve();
    });
  });
}

/** At most `maxLength` characters, and a note of what is missing. */
export function clip(text: string, maxLength: number, alreadyOmitted = 0): string {
  const omitted = alreadyOmitted + Math.max(0, text.length - maxLength);
  return omitted > 0
    ? `${text.slice(0, maxLength)}… [truncated: ${omitted} more characters]`
    : text;
}
