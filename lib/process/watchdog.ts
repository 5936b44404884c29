import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { bundlePath } from "./bundles";

/** The last line that it read says whether anything was running when its input closed. */
const SCRIPT = 'while read -r line; do last=$line; done; [ "$last" = idle ] || exec "$@"';

let watchdog: { tag: string; input: Socket } | undefined;
let running = 0;

/**
 * Makes sure that what this process starts does not outlive it, even when it is killed outright.
 * One sleeping shell waits for a pipe to close, and only then starts the reaper.
 */
export function watchOver(): { tag: string; release(): void } {
  const { tag, input } = (watchdog ??= start());
  if (running++ === 0) input.write("busy\n");
  return {
    tag,
    release() {
      if (--running === 0) input.write("idle\n");
    },
  };
}

function start(): { tag: string; input: Socket } {
  const tag = randomUUID();
  const child = spawn(
    "/bin/sh",
    ["-c", SCRIPT, "sh", process.execPath, bundlePath("reaper.js"), tag],
    {
      cwd: "/",
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    },
  );
  const input = child.stdin as Socket;
  input.on("error", () => undefined).unref();
  child.unref();
  return { tag, input };
}
