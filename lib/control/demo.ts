import { cp, mkdir, mkdtemp } from "node:fs/promises";
import path from "node:path";
import { git } from "../git/git";
import { packageRoot } from "../process/bundles";
import { stateHome } from "../store/paths";
import { startRun } from "./start";

const PLAN = "docs/IMPL/IMPL-settle-up.yaml";
const IDENTITY = ["user.name=Wavegate demo", "user.email=demo@localhost", "commit.gpgSign=false"];

/** A new sample repository, and a run of its plan that awaits approval. */
export async function createDemo(): Promise<{ dir: string; run: string }> {
  const demos = path.join(stateHome(), "demos");
  await mkdir(demos, { recursive: true, mode: 0o700 });
  const dir = path.join(await mkdtemp(demos + path.sep), "tally");
  await cp(path.join(packageRoot(), "examples", "demo"), dir, { recursive: true });

  const options = { cwd: dir, config: IDENTITY };
  await git(["init", "--quiet", "--initial-branch=main"], options);
  await git(["add", "--all", "--force"], options);
  await git(["commit", "--quiet", "--message=Record shared expenses"], options);
  const { run } = await startRun(dir, path.join(dir, PLAN), {
    flags: { mode: "assisted" },
    fresh: true,
  });
  return { dir, run: run.id };
}
