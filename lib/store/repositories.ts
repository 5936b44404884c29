import { withClient } from "./database";
import { listRuns } from "./run-list";

export async function rememberRepository(dir: string): Promise<void> {
  const openedAt = new Date().toISOString();
  await withClient((client) =>
    client.repository.upsert({ where: { dir }, create: { dir, openedAt }, update: { openedAt } }),
  );
}

/** Those that were opened, the latest first, and then any other that has a run. */
export async function openedRepositories(): Promise<string[]> {
  const rows = await withClient((client) =>
    client.repository.findMany({ orderBy: { openedAt: "desc" } }),
  );
  const { runs } = await listRuns();
  return [...new Set([...rows.map(({ dir }) => dir), ...runs.map(({ repoDir }) => repoDir)])];
}
