import { requireInPlace } from "../draft/repos";
import { waitsOnlyForLimit } from "../run/policies/usage-limit";
import type { RunList } from "../store/run-list";
import { append } from "../store/run-log";
import { launchHeld, type HeldProcess } from "./launch";

/** A run that was asked to wait out a usage limit goes on waiting after its machine has restarted. */
export async function resumeWaitingRuns({ runs }: RunList): Promise<void> {
  for (const { id } of runs.filter(({ state }) => state === "interrupted")) {
    let runner: HeldProcess | undefined;
    await append(id, (run) => {
      if (!waitsOnlyForLimit(run)) return null;
      requireInPlace(run);
      runner ??= launchHeld("runner.js", id);
      const event = { type: "run.resumed", waiveBaseline: false } as const;
      return { by: "runner", event, runner: runner.process };
    })
      // It stays interrupted, and resuming it by hand says what is wrong.
      .catch(() => undefined)
      .finally(() => runner?.release());
  }
}
