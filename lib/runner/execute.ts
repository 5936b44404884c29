import { runAttempt, type AttemptHooks } from "../attempt/run-attempt";
import type { Site } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import type { Outcome } from "../plan/outcome";
import { locate, type Run } from "../run/run";
import { canTravel } from "../settings/temporal";
import { RemoteAttempts } from "./remote-attempt";
import type { Session } from "./session";

export interface Execution {
  session: Session;
  run: Run;
  spec: AttemptSpec;
  site: Site;
}

/** `null` for a node whose attempts run on this machine. */
export function remoteFor(session: Session, run: Run, id: string): RemoteAttempts | null {
  const node = locate(run, id)?.node;
  return node && canTravel(node) ? RemoteAttempts.of(session, run) : null;
}

/** Runs an attempt wherever the run's workers go. Scripts stay on this machine, as checks do. */
export function execute(
  { session, run, spec, site }: Execution,
  hooks: AttemptHooks,
): Promise<Outcome> {
  const remote = !spec.task && remoteFor(session, run, spec.node);
  return remote ? remote.run(spec, site, hooks) : runAttempt(spec, site, hooks);
}
