// Run by an agent before each tool call. It decides nothing: it asks the runner, and any failure
// becomes a non-zero exit, which the hook's command line turns into a refusal.
import { request } from "node:http";
import { text } from "node:stream/consumers";

const TIMEOUT_MS = 30_000;
const [port, secret] = (process.env.WAVEGATE_GUARD ?? "").split(":");

const fail = (): never => process.exit(1);
const options = { host: "127.0.0.1", port, method: "POST", path: `/${secret}`, agent: false };

/** A shell that prints as it starts spoils the JSON, so a refusal is also said by exit status. */
function pass(answer: string): void {
  process.stdout.write(answer);
  const refusal: unknown = JSON.parse(answer).hookSpecificOutput?.permissionDecisionReason;
  if (typeof refusal !== "string") return;
  process.stderr.write(refusal);
  process.exitCode = 2;
}

if (!secret) fail();
setTimeout(fail, TIMEOUT_MS).unref();
process.stdin.pipe(
  request(options, (response) => {
    if (response.statusCode !== 200) fail();
    text(response).then(pass).catch(fail);
  }).on("error", fail),
);
