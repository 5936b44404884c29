import { gitVersion } from "../git/repository";
import { probeSandbox } from "../process/sandbox";
import { stateHome } from "../store/paths";
import { probeWorkers } from "../workers/installed";

export interface Diagnosis {
  /** Plans can be run here. */
  ok: boolean;
  home: string;
  git: { ok: boolean; version: string | null };
  workers: Awaited<ReturnType<typeof probeWorkers>>;
  sandbox: Awaited<ReturnType<typeof probeSandbox>>;
}

export async function diagnose(): Promise<Diagnosis> {
  const [git, workers, sandbox] = await Promise.all([
    gitVersion().catch(() => ({ version: null, supported: false })),
    probeWorkers(),
    probeSandbox(),
  ]);
  const ok = git.supported;
  return { ok, home: stateHome(), git: { ok, version: git.version }, workers, sandbox };
}
