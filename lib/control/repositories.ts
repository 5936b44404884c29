import { forgetRepository } from "../store/repositories";
import { admitRepository } from "./plans";

export async function closeRepository(repoDir: string): Promise<void> {
  await admitRepository(repoDir);
  await forgetRepository(repoDir);
}
