import { probeRepository } from "../draft/repository-probes";
import { probeStandIn } from "../draft/run-probes";
import { installSystemPackage } from "../draft/tool-probes";
import { findRepository, gitVersion } from "../git/repository";
import { probeSandbox } from "../process/sandbox";
import { stateHome } from "../store/paths";
import { probeWorkers } from "../workers/installed";
import type { Probe } from "../workers/probe";

export interface Diagnosis {
  /** Plans can be run here. */
  ok: boolean;
  home: string;
  git: { ok: boolean; version: string | null };
  workers: Awaited<ReturnType<typeof probeWorkers>>;
  sandbox: Awaited<ReturnType<typeof probeSandbox>>;
  /** All of the above and what the repository needs, as one list. */
  checks: Probe[];
}

/** Predicts a first run on this machine, in the repository that holds `dir` if there is one. */
export async function diagnose(dir?: string): Promise<Diagnosis> {
  const { version, supported: ok } = await gitVersion().catch(() => ({
    version: null,
    supported: false,
  }));
  const repo = ok && dir ? await findRepository(dir) : null;
  const [workers, sandbox, repository] = await Promise.all([
    probeWorkers(repo?.dir),
    probeSandbox(),
    repo ? probeRepository(repo) : [],
  ]);
  const standIns = sandbox.works
    ? []
    : await Promise.all(
        workers
          .filter(({ probes }) => probes[0]?.state === "ok")
          .map(({ kind }) => probeStandIn(kind, sandbox.remedy)),
      );

  const checks: Probe[] = [
    ok
      ? { id: "git", name: "git", state: "ok", detail: version ?? "" }
      : {
          id: "git",
          name: "git",
          state: "problem",
          detail: "Install git 2.38 or later.",
          fix: installSystemPackage("git"),
        },
    ...workers.flatMap(({ probes }) => probes),
    sandbox.works
      ? { id: "sandbox", name: "sandbox", state: "ok", detail: "bubblewrap" }
      : {
          id: "sandbox",
          name: "sandbox",
          state: sandbox.remedy ? "warning" : "absent",
          detail: sandbox.reason,
          fix: sandbox.remedy,
        },
    ...standIns.flatMap((probe) => probe ?? []),
    ...repository,
  ];
  return { ok, home: stateHome(), git: { ok, version }, workers, sandbox, checks };
}
