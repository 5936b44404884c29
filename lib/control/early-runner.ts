// A runner takes a fifth of a second to load, so it is started before the decision that needs it.
// Until then it runs no command of the run and writes nothing, so it may die with no harm.
import { existsSync } from "node:fs";
import { isAliveNow } from "../process/identity";
import { runFolder } from "../store/paths";
import { launchHeld, type HeldProcess } from "./launch";

interface Early {
  runner: HeldProcess;
  /** Those who expect a decision, such as the tabs that show the gate. */
  expecting: Set<object>;
}

/** Global, because each of the dashboard's routes is bundled apart. */
const shared = globalThis as { wavegateEarlyRunners?: Map<string, Early> };
const waiting = (shared.wavegateEarlyRunners ??= new Map<string, Early>());

/** Keeps a runner waiting for `run`, until it is taken or `who` stops expecting a decision. */
export function expectDecision(run: string, who: object): void {
  // The name may be mistyped, and then it must leave no folder behind.
  if (!/^[\w-]+$/.test(run) || !existsSync(runFolder(run))) return;
  try {
    const early = waiting.get(run) ?? {
      runner: launchHeld("runner.js", run),
      expecting: new Set(),
    };
    early.expecting.add(who);
    waiting.set(run, early);
  } catch {
    // The decision tries again, and says what is wrong.
  }
}

export function stopExpecting(run: string, who: object): void {
  const early = waiting.get(run);
  if (!early?.expecting.delete(who) || early.expecting.size > 0) return;
  waiting.delete(run);
  early.runner.kill();
}

/** The runner that waits for `run`, or else a new one. */
export function takeRunner(run: string): HeldProcess {
  const runner = waiting.get(run)?.runner;
  waiting.delete(run);
  return runner && isAliveNow(runner.process) ? runner : launchHeld("runner.js", run);
}
