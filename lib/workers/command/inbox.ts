import { appendFileSync, closeSync, openSync, rmSync } from "node:fs";
import path from "node:path";
import type { Delivery } from "../conversation";

/** The file `$WAVEGATE_INBOX`. It is held open, since the worker could put a link in its place. */
export class Inbox {
  readonly file: string;
  private descriptor: number | undefined;
  /** Questions that were asked together get the same answer, which is written once. */
  private latest: Delivery | undefined;

  constructor(scratchDir: string) {
    this.file = path.join(scratchDir, "wavegate-inbox.jsonl");
    rmSync(this.file, { force: true });
    this.descriptor = openSync(this.file, "ax", 0o600);
  }

  append(message: Delivery | null): void {
    if (!message || message === this.latest || this.descriptor === undefined) return;
    this.latest = message;
    appendFileSync(this.descriptor, `${JSON.stringify({ type: "message", text: message.text })}\n`);
    message.delivered();
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
