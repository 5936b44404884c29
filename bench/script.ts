// The baseline: the best script that a person would write. It has no audit, log or sandbox.
import { mkdtempSync } from "node:fs";
import { execa } from "execa";
import type { Project } from "../e2e/support/project";
import { timed } from "./measure";

/** One wave. Worktrees are kept, and all work at once. Git cannot add two at the same moment. */
const WAVE = `set -e
base=$(git rev-parse HEAD)
locked() { cat package-lock.json 2>/dev/null | cksum; }
installed() { [ -z "$INSTALL" ] || locked > node_modules/.installed; }
install() {
  [ -z "$INSTALL" ] || [ "$(locked)" = "$(cat node_modules/.installed 2>/dev/null)" ] ||
    { sh -c "$INSTALL"; installed; }
}
check() { [ -z "$CHECK" ] || { install; sh -c "$CHECK"; }; }

slot=0
for node; do
  slot=$((slot + 1))
  [ -d "$TREES/$slot" ] || git worktree add -q --detach --no-checkout "$TREES/$slot"
done
slot=0
for node; do
  slot=$((slot + 1))
  (
    cd "$TREES/$slot"; git checkout -qf -B "$node" "$base"; install
    WAVEGATE_NODE=$node sh -c "$WORK"; installed
    git add -A; git commit -qm "$node"
  ) &
  jobs="$jobs $!"
done
for job in $jobs; do wait "$job"; done
for node; do git merge -q --no-ff -m "Merge $node" "$node"; done
check`;

export interface Work {
  worker: string;
  install?: string;
  check?: string;
}

export interface Timing {
  waves: number[];
  tree: string;
}

/** Runs the waves, and then puts the repository back, untimed. */
export async function byScript(
  project: Project,
  waves: string[][],
  work: Work,
): Promise<Timing & { starts: number[] }> {
  const base = project.git("rev-parse", "HEAD");
  const TREES = mkdtempSync(`${project.root}/trees-`);
  const env = {
    ...project.env,
    TREES,
    WORK: work.worker,
    INSTALL: work.install,
    CHECK: work.check,
  };
  const options = { cwd: project.dir, env, extendEnv: false };
  const [times, starts]: [number[], number[]] = [[], []];
  for (const nodes of waves) {
    starts.push(Date.now());
    times.push((await timed(() => execa("sh", ["-c", WAVE, "sh", ...nodes], options))).ms);
  }
  const tree = project.git("rev-parse", "HEAD^{tree}");
  await execa("rm", ["-rf", TREES]);
  project.git("worktree", "prune");
  project.git("branch", "--quiet", "--delete", ...waves.flat());
  project.git("reset", "--quiet", "--hard", base);
  project.git("clean", "-qfdx");
  return { waves: times, starts, tree };
}
