import type { Repo } from "../git/repository";
import { hasRemote } from "../git/transport";
import { UserError } from "../plan/user-error";
import { describeMissingPackages } from "../remote/packages";
import type { Options } from "../settings/settings";
import { TEMPORAL_DEFAULTS, type Temporal } from "../settings/temporal";
import { parseOptions } from "./config";

const DEFAULT_HEARTBEAT_SECONDS = 30;

/** Fills in the defaults, and refuses what cannot work. Connects to nothing. */
export async function resolveTemporal(
  side: "runner" | "worker",
  address: string,
  options: Options,
  repos: Repo[],
): Promise<Temporal> {
  parseOptions(options, "A flag");
  const missing = describeMissingPackages(side);
  if (missing) throw new UserError(missing);

  const remote = options.gitRemote ?? "origin";
  for (const repo of repos) {
    if (await hasRemote({ repo, remote })) continue;
    throw new UserError(
      `Commits reach other machines through a git remote, and ${repo.dir} has none named ` +
        `${remote}. Add one that every machine can push to, or name it with --git-remote.`,
    );
  }
  return {
    address,
    namespace: options.temporalNamespace ?? TEMPORAL_DEFAULTS.namespace,
    queue: options.temporalQueue ?? TEMPORAL_DEFAULTS.queue,
    tls: options.temporalTls ?? false,
    gitRemote: remote,
    heartbeatSeconds: options.heartbeatSeconds ?? DEFAULT_HEARTBEAT_SECONDS,
  };
}
