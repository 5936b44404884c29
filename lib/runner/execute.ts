import { runAttempt, type AttemptHooks } from "../attempt/run-attempt";
import type { Site } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import type { Outcome } from "../plan/outcome";
import type { Run } from "../run/run";
import { RemoteAttempts } from "./remote-attempt";
import type { Session } from "./session";

export interface Execution {
  session: Session;
  run: Run;
  spec: AttemptSpec;
  site: Site;
}

/** Runs an attempt wherever the run's attempts go. */
export function execute(
  { session, run, spec, site }: Execution,
  hooks: AttemptHooks,
): Promise<Outcome> {
  const remote = RemoteAttempts.of(session, run);
  return remote ? remote.run(spec, site, hooks) : runAttempt(spec, site, hooks);
}
