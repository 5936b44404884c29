import { rm } from "node:fs/promises";

/** Follows no link. Some tools, such as Go, leave folders that must be made writable first. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(async () => {
    const { execa } = await import("execa");
    await execa("chmod", ["-R", "u+rwX", folder], { reject: false });
    await remove();
  });
}
