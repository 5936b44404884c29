import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { join } from "shlex";
import * as z from "zod";
import { bundlePath } from "../process/bundles";
import { PARENTS_FIRST } from "../process/leftovers";

/** Longer than the hook's own limit, because an agent lets a call through when its hook times out. */
export const HOOK_TIMEOUT_SECONDS = 600;

/** What Claude Code and Codex both send to a hook. */
const hookInputSchema = z.object({
  hook_event_name: z.string(),
  tool_name: z.string(),
  tool_use_id: z.string(),
  tool_input: z.unknown(),
  tool_response: z.unknown().optional(),
  transcript_path: z.string().nullish(),
  cwd: z.string(),
});
export type HookInput = z.infer<typeof hookInputSchema>;

/**
 * Both agents run the call when a hook crashes; only status 2 with a message refuses it. They may
 * hand this line to the user's own shell, so all that needs a POSIX one is inside the quotes.
 */
export function hookCommand(): string {
  const script = `"$@"; s=$?; case $s in 0|2) exit $s;; esac; echo "The guard did not answer, so the call is refused." >&2; exit 2`;
  return join(["/bin/sh", "-c", script, "guard", process.execPath, bundlePath("guard-hook.js")]);
}

export function hookDecision(refusal: string | null, updatedInput?: object): object {
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: refusal === null ? "allow" : "deny",
      ...(refusal !== null && { permissionDecisionReason: refusal }),
      updatedInput,
    },
  };
}

/** Answers one attempt's hooks from this process, where no worker can alter the count. */
export async function withGuard<T>(
  answer: (input: HookInput) => Promise<object>,
  use: (env: Record<string, string>) => Promise<T>,
): Promise<T> {
  const secret = randomUUID();
  const server = createServer((request, response) => {
    if (request.url !== `/${secret}`) return void response.writeHead(403).end();
    json(request)
      .then((body) => answer(hookInputSchema.parse(body)))
      .then(
        (output) => response.end(JSON.stringify(output)),
        () => response.writeHead(500).end(),
      );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = {
    // The hook learns where to ask from its environment: other users can read a command line.
    WAVEGATE_GUARD: `${(server.address() as AddressInfo).port}:${secret}`,
    // An agent that is shutting down still runs a call whose hook was killed.
    [PARENTS_FIRST]: "1",
  };
  return use(env).finally(() => server.close().closeAllConnections());
}
