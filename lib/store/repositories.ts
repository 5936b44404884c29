import { withClient } from "./database";
import { listRuns } from "./run-list";

export function rememberRepository(dir: string): Promise<void> {
  return mark(dir, null);
}

/** Its runs, choices and files stay. Opening it, or a new run in it, brings it back. */
export function forgetRepository(dir: string): Promise<void> {
  return mark(dir, new Date().toISOString());
}

async function mark(dir: string, forgottenAt: string | null): Promise<void> {
  const update = { openedAt: new Date().toISOString(), forgottenAt };
  await withClient((client) =>
    client.repository.upsert({ where: { dir }, create: { dir, ...update }, update }),
  );
}

/** Those that were opened, the latest first, and then any other that has a run. */
export async function openedRepositories(): Promise<string[]> {
  const rows = await withClient((client) =>
    client.repository.findMany({ orderBy: { openedAt: "desc" } }),
  );
  const forgotten = new Map(
    rows.flatMap(({ dir, forgottenAt }) => (forgottenAt ? [[dir, Date.parse(forgottenAt)]] : [])),
  );
  const { runs } = await listRuns();
  const inUse = runs.filter(({ repoDir, createdAt }) => createdAt > (forgotten.get(repoDir) ?? 0));
  const opened = rows.filter(({ dir }) => !forgotten.has(dir));
  return [...new Set([...opened.map(({ dir }) => dir), ...inUse.map(({ repoDir }) => repoDir)])];
}
