import { execaSync } from "execa";
import { takeAhead } from "../../lib/attempt/ahead";
import { runChecks } from "../../lib/attempt/checks";
import { runAttempt } from "../../lib/attempt/run-attempt";
import { prepareAhead } from "../../lib/attempt/workspace";
import { listSaved } from "../../lib/git/saved-list";
import { worktreeOf } from "../../lib/git/slot";
import { resetSlot, saveSlot } from "../../lib/git/way-out";
import { CURRENT_REPO } from "../../lib/plan/plan";

const signal = new AbortController().signal;

/** One slot of a scratch repository, in which attempts run in this process. */
export function slotOf(project, readiness = {}) {
  const repo = { dir: project.dir, gitDir: `${project.dir}/.git`, name: CURRENT_REPO, label: "r" };
  const keeping = { refs: "refs/wavegate/run/saved", folder: `${project.home}/saved` };
  const { home } = project;
  const site = { repos: [repo], slotDir: `${home}/1`, recordDir: `${home}/log`, home, keeping };
  site.tag = project.root;
  const start = project.git("rev-parse", "HEAD");
  const heads = { [CURRENT_REPO]: start };
  const ready = { setup: [], copy: [], sandbox: { level: "off", caches: [] }, ...readiness };
  const tree = worktreeOf(site, CURRENT_REPO);
  const { dir } = tree;
  return {
    dir,
    tree,
    saved: () => listSaved(keeping),
    byHand: (script) => execaSync("sh", ["-ec", script], { cwd: dir }),
    site,
    reuse: (commit = start) => resetSlot(site, { [CURRENT_REPO]: commit }),
    save: () => saveSlot(site),
    prepare: () => prepareAhead(site, heads, ready, signal),
    take: () => takeAhead(site, heads, ready),
    check(...commands) {
      const check = { id: "check", shell: true, repo: CURRENT_REPO, required: true };
      const checks = commands.map((command) => ({ ...check, command }));
      return runChecks({ site, heads, checks, readiness: ready, signal });
    },
    async attempt(script, owns = ["src/"], more = {}) {
      const spec = {
        ...{ run: "run", node: "a", attempt: 1, role: "agent", brief: "", message: "a" },
        worker: { kind: "command", command: `set -e; ${script}` },
        home: CURRENT_REPO,
        repos: [{ name: CURRENT_REPO, start, from: start }],
        ref: "refs/wavegate/run/nodes/a/1",
        owns: owns.map((path) => ({ repo: CURRENT_REPO, path, syntax: "path" })),
        ...{ granted: [], offLimits: [], stallMs: 60_000, readiness: ready },
        limits: { calls: 10, ms: 60_000, usd: null, tokens: null },
        ...more,
      };
      const outcome = await runAttempt(spec, site, { signal, onEvent() {} });
      return { ...outcome, changed: outcome.work?.[0].changes.map(({ path }) => path) };
    },
  };
}
