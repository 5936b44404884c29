import { withStore } from "./database";

export async function rememberRepository(dir: string): Promise<void> {
  const openedAt = new Date().toISOString();
  await withStore((store) =>
    store.repository.upsert({ where: { dir }, create: { dir, openedAt }, update: { openedAt } }),
  );
}

/** The one that was opened last comes first. */
export async function openedRepositories(): Promise<string[]> {
  const rows = await withStore((store) =>
    store.repository.findMany({ orderBy: { openedAt: "desc" } }),
  );
  return rows.map(({ dir }) => dir);
}
