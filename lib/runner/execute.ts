import { runAttempt, type AttemptHooks } from "../attempt/run-attempt";
import type { Site } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import type { Outcome } from "../plan/outcome";
import type { Run } from "../run/run";
import type { Session } from "./session";

export interface Execution {
  session: Session;
  run: Run;
  spec: AttemptSpec;
  site: Site;
}

/** Runs an attempt wherever the run's attempts go. */
export function execute({ spec, site }: Execution, hooks: AttemptHooks): Promise<Outcome> {
  return runAttempt(spec, site, hooks);
}
