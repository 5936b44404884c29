import { randomBytes } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { identify, isAlive, type ProcessId } from "../process/identity";
import type { Options } from "../settings/settings";
import { writeDashboardFlags } from "../store/choices";
import { stateHome } from "../store/paths";

export { packageRoot } from "../process/bundles";

const stateFile = (name: string): string => path.join(stateHome(), name);

/** Kept across restarts, so that open tabs go on working. Deleting the file revokes it. */
export async function dashboardToken(): Promise<string> {
  // A relative WAVEGATE_HOME must keep its meaning for everything that the server starts.
  process.env.WAVEGATE_HOME &&= stateHome();
  await mkdir(stateHome(), { recursive: true, mode: 0o700 });
  const kept = await readFile(stateFile("token"), "utf8").catch(() => "");
  if (/^[0-9a-f]{48}$/.test(kept)) return kept;
  const token = randomBytes(24).toString("hex");
  await writeFile(stateFile("token"), token, { mode: 0o600 });
  return token;
}

export async function announceDashboard(port: number): Promise<void> {
  const record = JSON.stringify({ ...identify(process.pid), port });
  await writeFile(stateFile("dashboard.json"), record, { mode: 0o600 });
}

export async function runningDashboard(): Promise<(ProcessId & { port: number }) | null> {
  try {
    const record = JSON.parse(await readFile(stateFile("dashboard.json"), "utf8")) as ProcessId & {
      port: number;
    };
    return isAlive(record) ? record : null;
  } catch {
    return null;
  }
}

export async function runningDashboardPort(): Promise<number | null> {
  return (await runningDashboard())?.port ?? null;
}

/** They hold until that dashboard closes, or until `open` gives the repository others. */
export async function giveDashboardFlags(
  repoDir: string,
  flags: Options,
  { alreadyRunning }: { alreadyRunning: boolean },
): Promise<void> {
  const server = alreadyRunning ? await runningDashboard() : identify(process.pid);
  if (server && Object.keys(flags).length > 0) await writeDashboardFlags(repoDir, server, flags);
}
