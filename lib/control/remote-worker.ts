import { hostname } from "node:os";
import path from "node:path";
import { resolveTemporal } from "../draft/remote-settings";
import { requireRepository } from "../draft/repos";
import type { Repo } from "../git/repository";
import { UserError } from "../plan/user-error";
import { describeFailure } from "../remote/queue";
import { connectWorker } from "../remote/serve";
import { Slots } from "../remote/slots";
import type { Options } from "../settings/settings";
import { stateHome } from "../store/paths";
import { openTranscript } from "../store/transcript";

export interface RemoteWorkerOptions extends Options {
  temporal: string;
  slots: number;
  name?: string;
}

/**
 * Serves attempts from the clone around `cwd` until this process is told to end. It reads no
 * config: a commit must not be able to choose whose commands a machine runs.
 */
export async function serveAttempts(
  cwd: string,
  options: RemoteWorkerOptions,
  log: (line: string) => void,
): Promise<void> {
  const clone = await requireRepository(cwd);
  const others = await findOthers(cwd, options.repo ?? []);
  const repos = [clone, ...others.values()];
  const temporal = await resolveTemporal("worker", options.temporal, options, repos);
  const refuse = (error: unknown): never => {
    throw new UserError(describeFailure(temporal, error));
  };

  const name = options.name ?? hostname();
  const slots = await Slots.open(stateHome(), log);
  const machine = { name, clone, others, remote: temporal.gitRemote, slots, openTranscript, log };
  try {
    const serve = await connectWorker(machine, temporal, options.slots).catch(refuse);
    const where = `the queue ${temporal.queue} at ${temporal.address}`;
    log(`${name} is listening on ${where}, for ${options.slots} at a time.`);
    await serve().catch(refuse);
  } finally {
    await slots.close(log);
  }
}

async function findOthers(cwd: string, pairs: string[]): Promise<Map<string, Repo>> {
  const others = new Map<string, Repo>();
  for (const pair of pairs) {
    const at = pair.indexOf("=");
    others.set(pair.slice(0, at), await requireRepository(path.resolve(cwd, pair.slice(at + 1))));
  }
  return others;
}
