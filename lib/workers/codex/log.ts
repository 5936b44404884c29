import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { parseJson } from "../json";
import { readUserText } from "../user-file";
import { codexState } from "./settings";

const MAX_READ_BYTES = 8_000_000;

const total = z.object({ total_tokens: z.number() });
const entrySchema = z.union([
  z
    .object({ thread_token_usage: total })
    .transform((entry) => ({ tokens: entry.thread_token_usage.total_tokens })),
  z
    .object({ info: z.object({ total_token_usage: total }) })
    .transform(({ info }) => ({ tokens: info.total_token_usage.total_tokens })),
  z
    .object({ type: z.string().endsWith("_call_output") })
    .transform(() => "calls-returned" as const),
]);
const lineSchema = z.object({ payload: entrySchema });

export type LogEntry = z.infer<typeof entrySchema> | "other";

/** Codex prints its tokens only when it finishes, but logs them in its session file as it goes. */
export class CodexLog {
  private position = 0;

  constructor(private readonly file: string) {}

  /** The entries that were added since the last call. */
  readNew(): LogEntry[] {
    const bytes = this.readOn();
    // A line that is still being written is left for later. One too long to read is skipped.
    const whole = bytes.lastIndexOf("\n") + 1;
    this.position += whole === 0 && bytes.length === MAX_READ_BYTES ? bytes.length : whole;
    return bytes
      .toString("utf8", 0, whole)
      .split("\n")
      .filter(Boolean)
      .map((line) => lineSchema.safeParse(parseJson(line)).data?.payload ?? "other");
  }

  private readOn(): Buffer {
    try {
      const stats = statSync(this.file);
      if (!stats.isFile() || stats.size <= this.position) return Buffer.alloc(0);
      const bytes = Buffer.alloc(Math.min(stats.size - this.position, MAX_READ_BYTES));
      const descriptor = openSync(this.file, "r");
      const length = readSync(descriptor, bytes, { position: this.position });
      closeSync(descriptor);
      return bytes.subarray(0, length);
    } catch {
      // The file is Codex's own, and may not be there yet.
      return Buffer.alloc(0);
    }
  }
}

const window = z.object({ used_percent: z.number(), resets_at: z.number() }).nullish();
const limitsSchema = z.object({
  payload: z.object({ rate_limits: z.object({ primary: window, secondary: window }) }),
});

/** When the used-up limits of a session end, in seconds since 1970. Its stream has only words. */
export function findLimitReset(thread: string, startedAt: Date): number | undefined {
  const file = [startedAt, new Date()]
    .map((day) => [day.getFullYear(), day.getMonth() + 1, day.getDate()])
    .map((parts) => parts.map((part) => String(part).padStart(2, "0")))
    .map((parts) => path.join(codexState().folder, "sessions", ...parts))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => path.join(folder, name)))
    .find((name) => name.endsWith(`${thread}.jsonl`) && statSync(name).isFile());
  const line =
    file &&
    readUserText(file)
      .split("\n")
      .findLast((one) => one.includes('"rate_limits":{'));
  const limits = limitsSchema.safeParse(parseJson(line ?? "")).data?.payload.rate_limits ?? {};
  const resets = Object.values<z.infer<typeof window>>(limits).flatMap((limit) =>
    limit && limit.used_percent >= 100 ? limit.resets_at : [],
  );
  return resets.length > 0 ? Math.max(...resets) : undefined;
}
