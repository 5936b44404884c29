import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { until } from "../../e2e/support/project";
import { scratch } from "../../e2e/support/scratch";
import { landAll } from "./land-all";

/** Two checkouts, each with unrelated edits, and a commit that makes every kind of change. */
function twoRepositories() {
  const sides = [0, 1].map(() => {
    const project = scratch({
      changed: "old\n",
      gone: "x",
      swap: "file",
      tool: "x",
      staged: "",
      "z.late": "old",
    });
    const from = project.git("rev-parse", "HEAD");
    project.git("switch", "--quiet", "--create", "result");
    project.git("rm", "--quiet", "gone", "swap");
    project.write({ changed: "new\n", "swap/inner": "x", "deep/er/né w": "x", "z.late": "new" });
    chmodSync(`${project.dir}/tool`, 0o755);
    symlinkSync("changed", `${project.dir}/link`);
    project.git("add", "--all");
    project.git("commit", "--quiet", "--message=Result");
    const commit = project.git("rev-parse", "HEAD");
    project.git("switch", "--quiet", "main");
    project.write({
      staged: "mine",
      untracked: "mine",
      ".git/info/attributes": "*.late filter=late\n",
    });
    project.git("add", "staged");
    const repo = { dir: project.dir, gitDir: `${project.dir}/.git` };
    return { project, landing: { repo, branch: "main", from, commit } };
  });
  vi.stubEnv("HOME", sides[0].project.env.HOME);
  const journal = `${sides[0].project.root}/journal`;
  return {
    sides,
    second: sides[1].project,
    land: (signal = new AbortController().signal) =>
      landAll(
        sides.map((s) => s.landing),
        journal,
        signal,
      ),
    snapshot: () =>
      sides.map(({ project }) => ({
        head: project.git("rev-parse", "HEAD"),
        status: project.git("status", "--short"),
        files: readdirSync(project.dir).sort(),
        text: project.read("changed"),
        leftovers: readdirSync(`${project.dir}/.git`).filter((name) => name.startsWith("index.")),
      })),
  };
}

test.each([
  [
    "a hidden edit",
    "in the way: changed",
    (project) => {
      project.git("update-index", "--skip-worktree", "changed");
      project.write({ changed: "my setting" });
    },
  ],
  [
    "an ignored file where a folder must go",
    "in the way: deep/er",
    (project) => project.write({ ".git/info/exclude": "deep", deep: "mine" }),
  ],
  ["another program's lock", "Git is busy", (project) => project.write({ ".git/index.lock": "" })],
  ["a locked branch", "main.lock", (project) => project.write({ ".git/refs/heads/main.lock": "" })],
  [
    "a file that cannot be written",
    "could not update",
    (project) => {
      project.git("config", "filter.late.clean", "cat");
      project.git(
        "config",
        "filter.late.smudge",
        "grep old | tr -d '\\n' | grep -q old && printf old",
      );
      project.git("config", "filter.late.required", "true");
    },
  ],
])("%s in the second repository leaves both as they were", async (_, message, interfere) => {
  const { second, land, snapshot } = twoRepositories();
  interfere(second);
  const before = snapshot();
  await expect(land()).rejects.toThrow(message);
  expect(snapshot()).toEqual(before);
});

test("a stop takes back the files that had moved, but not one edited since; then it lands", async () => {
  const { sides, second, land, snapshot } = twoRepositories();
  const before = snapshot();
  const waiting = `${second.root}/waiting`;
  second.git("config", "filter.late.smudge", `mkdir ${waiting} 2>/dev/null && sleep 600; cat`);
  const stopper = new AbortController();
  const landing = land(stopper.signal);
  await until(() => existsSync(waiting));
  second.write({ "deep/er/né w": "typed meanwhile" });
  stopper.abort(new Error("stopped"));
  await expect(landing).rejects.toThrow("stopped");
  expect(second.read("deep/er/né w")).toBe("typed meanwhile");
  rmSync(`${second.dir}/deep`, { recursive: true });
  expect(snapshot()).toEqual(before);

  await land();
  expect(snapshot()).toMatchObject(
    sides.map(({ landing }) => ({
      head: landing.commit,
      status: before[0].status,
      text: "new\n",
      leftovers: [],
    })),
  );
});
