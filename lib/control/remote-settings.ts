import { hasRemote } from "../git/transport";
import type { Repo } from "../git/repository";
import type { Options } from "../plan/settings";
import type { Temporal } from "../plan/temporal";
import { describeMissingPackages } from "../remote/packages";
import { UserError } from "./user-error";

const DEFAULT_HEARTBEAT_SECONDS = 30;

/** Fills in the defaults, and refuses what cannot work. Connects to nothing. */
export async function resolveTemporal(
  side: "runner" | "worker",
  address: string,
  options: Options,
  repos: Repo[],
): Promise<Temporal> {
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
    namespace: options.temporalNamespace ?? "default",
    queue: options.temporalQueue ?? "wavegate",
    tls: options.temporalTls ?? false,
    gitRemote: remote,
    heartbeatSeconds: options.heartbeatSeconds ?? DEFAULT_HEARTBEAT_SECONDS,
  };
}
