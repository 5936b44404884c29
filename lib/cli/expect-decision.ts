// Imported first, so that the runner loads while the commands do.
import { expectDecision, stopExpecting } from "../control/early-runner";

const USUALLY_SET_GOING = ["approve", "continue", "resume", "retry", "send"];

const [command = "", ...args] = process.argv.slice(2);
const run = args.find((arg) => !arg.startsWith("-"));

if (run && USUALLY_SET_GOING.includes(command)) {
  expectDecision(run, process);
  process.on("exit", () => stopExpecting(run, process));
}
