import { homedir } from "node:os";
import path from "node:path";
import type { AttemptSpec } from "../attempt/spec";
import { probeSandbox } from "../process/sandbox";
import type { Sandbox } from "../settings/settings";

let probing: ReturnType<typeof probeSandbox> | undefined;

/** Of the run's settings, only these are another machine's business. */
function withSandbox(spec: AttemptSpec, sandbox: Sandbox): AttemptSpec {
  const { install, setup, copy } = spec.readiness;
  return { ...spec, readiness: { install, setup, copy, sandbox } };
}

/** Caches inside the home folder are named from `~`, which differs from machine to machine. */
export function forAnyMachine(spec: AttemptSpec): AttemptSpec {
  const { sandbox } = spec.readiness;
  const caches = sandbox.caches.map((dir) =>
    dir.startsWith(homedir() + path.sep) ? `~/${path.relative(homedir(), dir)}` : dir,
  );
  return withSandbox(spec, { ...sandbox, caches });
}

/** An attempt is never confined less than its review said. */
export async function forThisMachine(spec: AttemptSpec): Promise<AttemptSpec> {
  const { level, caches } = spec.readiness.sandbox;
  const here = caches.map((dir) => path.resolve(homedir(), dir.replace(/^~\//, "")));
  if (level !== "confined") return withSandbox(spec, { level, caches: here });
  const probe = await (probing ??= probeSandbox());
  if (!probe.works) {
    throw new Error(`The run was approved with the sandbox, which cannot be used. ${probe.reason}`);
  }
  return withSandbox(spec, { level, caches: here });
}
