import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { stateHome, workFolder } from "../../lib/store/paths";
import { scratch } from "../support/scratch";

test("a sparse, blobless clone works offline, and owned files outside its cone are there", async () => {
  const project = scratch({ "app/a": "a\n", "far/away": "far\n", "near/b": "b\n" });
  project.git("config", "uploadpack.allowFilter", "true");
  project.git("clone", "-q", "--filter=blob:none", "--sparse", `file://${project.dir}`, "../clone");
  project.dir = `${project.root}/clone`;
  project.git("sparse-checkout", "set", "app", "near");
  project.git("sparse-checkout", "set", "app");
  project.git("remote", "set-url", "origin", `${project.root}/gone`);
  const worker = `set -e; git reset -q --hard; seen=$(git status --short; ls); echo "$seen" > app/a
    echo more >> near/b; mkdir new; touch new/c`;
  const plan = project.plan({ a: ["app/a", "near/b", "new/"] });
  const status = await project.start(plan, worker, "--check", "test -e near/b -a ! -e far");
  expect(status.state, status.reason).toBe("done");
  expect(await project.json("land", status.run)).toMatchObject({ state: "landed" });
  expect(project.git("show", "main:app/a", "main:near/b")).toBe("app\nnear\nb\nmore");
  expect(project.git("ls-tree", "--name-only", "main")).toBe("app\nfar\nnear\nnew");
});

test("a worktree has all of the checkout's config and filters, and a Compose name of its own", async () => {
  const project = scratch();
  project.git("worktree", "add", "--quiet", "../linked");
  project.write({
    "../home/.gitconfig": `[includeIf "gitdir:${project.dir}/"]\npath = work.inc\n`,
    "../home/work.inc": '[seen "a.B"]\nplace = "by \\"place\\""\n',
    ".git/worktrees/linked/crypt/key": "key\n",
  });
  project.dir = `${project.root}/linked`;
  project.git("config", "extensions.worktreeConfig", "true");
  project.git("config", "--worktree", "seen.own", "by worktree");
  project.git("config", "filter.crypt.clean", 'cat "$(git rev-parse --git-dir)/crypt/key" -');
  project.git("config", "filter.crypt.smudge", "tail -n +2");
  project.git("config", "filter.crypt.required", "true");
  project.commit({ ".gitattributes": "a filter=crypt\n" });
  project.env.COMPOSE_PROJECT_NAME = "mine";
  const worker = `set -e; echo $COMPOSE_PROJECT_NAME > "$SHARED/$WAVEGATE_NODE"
    { git config seen.a.B.place; git config seen.own; } > $WAVEGATE_NODE; git add -A`;
  const { state, reason, branch } = await project.start(
    project.plan({ a: ["a"], b: ["b"] }),
    worker,
  );
  expect(state, reason).toBe("done");
  expect(project.git("show", `${branch}:a`)).toBe('key\nby "place"\nby worktree');
  const names = ["a", "b"].map((node) => project.read(`../shared/${node}`).trim());
  expect(new Set([...names, "mine", "linked"]).size).toBe(4);
});

test("a missing filter and the root of a bare clone are named before any run exists", async () => {
  const project = scratch({ ".gitattributes": "*.png filter=big\n", "logo.png": "" });
  const args = ["run", project.plan({ a: ["a"] }), "--command", "true"];
  project.git("config", "filter.big.process", "git-big-files filter-process");
  project.git("config", "filter.big.required", "true");
  expect((await project.json(...args)).error).toContain("Install git-big-files");

  project.git("clone", "--quiet", "--bare", ".", "../bare");
  project.dir = `${project.root}/bare`;
  project.git("worktree", "add", "--quiet", "../main", "main");
  expect((await project.json(...args)).error).toContain(`worktrees: ${project.root}/main`);
});

test("on a Mac new worktrees have no space in their path, and an older store stays in use", () => {
  const { HOME } = scratch(null).env;
  vi.stubEnv("HOME", HOME).stubEnv("WAVEGATE_HOME", "");
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => {
    platform.mockRestore();
    vi.unstubAllEnvs();
  });
  expect(stateHome()).toBe(`${HOME}/Library/wavegate`);

  const first = `${HOME}/Library/Application Support/wavegate`;
  mkdirSync(`${first}/work/old`, { recursive: true });
  writeFileSync(`${first}/store.db`, "");
  expect(stateHome()).toBe(first);
  expect(existsSync(workFolder("old"))).toBe(true);
  expect(workFolder("new")).toBe(`${HOME}/Library/wavegate/work/new`);
});
