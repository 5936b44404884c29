// Imported first, so that the runner loads while the commands do.
import { expectDecision, stopExpecting } from "../control/early-runner";

const USUALLY_SET_GOING = ["approve", "continue", "resume", "retry", "send"];

const [command = "", ...args] = process.argv.slice(2);

// The arguments are not parsed yet. One that names no run has no effect.
for (const run of USUALLY_SET_GOING.includes(command) ? args : []) {
  expectDecision(run, process);
  process.on("exit", () => stopExpecting(run, process));
}
