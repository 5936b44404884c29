import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { parseJson } from "../json";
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
  z
    .object({ item: z.object({ type: z.literal("UserMessage") }) })
    .transform(() => "prompted" as const),
]);
const lineSchema = z.object({ payload: entrySchema });

const window = z.object({ used_percent: z.number(), resets_at: z.number() }).nullish();
const limitsSchema = z.object({
  payload: z.object({ rate_limits: z.object({ primary: window, secondary: window }) }),
});

export type LogEntry = z.infer<typeof entrySchema> | "other";

/** Codex prints its tokens only when it finishes, but logs them in its session file as it goes. */
export class CodexLog {
  /** When the used-up limits end, in seconds since 1970. Codex's stream has only words. */
  limitResets: number | undefined;

  private position = 0;

  constructor(private readonly file: string) {}

  /** Passes over what earlier attempts logged, and returns the tokens that they spent. */
  skipToEnd(): number {
    let tokens = 0;
    for (let from = -1; from < this.position;) {
      from = this.position;
      for (const entry of this.readNew())
        if (typeof entry === "object") tokens = Math.max(tokens, entry.tokens);
    }
    this.limitResets = undefined;
    return tokens;
  }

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
      .map((line) => this.read(parseJson(line)));
  }

  private read(line: unknown): LogEntry {
    const limits = limitsSchema.safeParse(line).data?.payload.rate_limits;
    if (limits) {
      const resets = Object.values(limits).flatMap((limit) =>
        limit && limit.used_percent >= 100 ? limit.resets_at : [],
      );
      this.limitResets = resets.length > 0 ? Math.max(...resets) : undefined;
    }
    return lineSchema.safeParse(line).data?.payload ?? "other";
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

/** The session file of a thread, which stays under the day on which it began. */
export function findLog(thread: string): string | undefined {
  const folder = path.join(codexState().folder, "sessions");
  if (!/^\w[\w-]*$/.test(thread) || !existsSync(folder)) return undefined;
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const name = names.find((one) => one.endsWith(`-${thread}.jsonl`));
  return name && path.join(folder, name);
}
