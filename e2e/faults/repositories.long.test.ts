import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";

const PLAN = { a: ["src/a"], b: ["src/b"], c: { files: ["src/a"], deps: ["a"] } };
const configure = (project, settings) =>
  Object.entries(settings).forEach(([key, value]) => project.git("config", key, value));
const tree = (project, ref) =>
  project.git("ls-tree", "-rz", "--name-only", ref).split("\0").slice(0, -1);

/** A worker's own git may run a tracked hook, as it would in the checkout. Wavegate's may not. */
const HOOK = '#!/bin/sh\n[ -n "$WAVEGATE_NODE" ] || touch "$SHARED/hook-ran"; exit 1\n';

function failingHooks(project, folder) {
  for (const hook of [
    "pre-commit",
    "post-checkout",
    "reference-transaction",
    "post-index-change",
    "post-merge",
  ]) {
    project.write({ [`${folder}/${hook}`]: HOOK });
    chmodSync(`${project.dir}/${folder}/${hook}`, 0o755);
  }
}

function cloneInto(project, ...flags) {
  project.commit({ second: "" });
  project.git("clone", "--quiet", ...flags, `file://${project.dir}`, "../clone");
  project.dir = `${project.root}/clone`;
}

const SET_UPS = {
  "signing with a missing program": (project) =>
    configure(project, { "commit.gpgSign": "true", "gpg.program": "/missing" }),
  "no identity": (project) => {
    project.git("config", "--remove-section", "user");
    configure(project, { "user.useConfigOnly": "true" });
  },
  "unusual config and locale": (project) => {
    configure(project, {
      "user.name": 'Zoë "Q" 李',
      "color.ui": "always",
      "core.quotePath": "true",
      "diff.noprefix": "true",
      "diff.external": "false",
      "diff.renames": "copies",
      "status.showUntrackedFiles": "no",
      "merge.ff": "false",
      "log.showSignature": "true",
      "i18n.logOutputEncoding": "UTF-16",
      "core.abbrev": "4",
      "core.splitIndex": "true",
      "feature.manyFiles": "true",
      "core.fileMode": "false",
      "core.ignoreCase": "true",
      "safe.bareRepository": "explicit",
      "core.pager": "false",
    });
    Object.assign(project.env, { LANG: "tr_TR.UTF-8", LANGUAGE: "de" });
  },
  "failing hooks in an ignored hooksPath": (project) => {
    project.commit({ ".gitignore": "hooks\n" });
    failingHooks(project, "hooks");
    configure(project, { "core.hooksPath": "hooks" });
  },
  "failing hooks in a tracked hooksPath": (project) => {
    failingHooks(project, "hooks");
    project.git("add", "hooks");
    project.git("commit", "--quiet", "--message", "Add hooks");
    configure(project, { "core.hooksPath": "hooks" });
  },
  "a detached HEAD": (project) => project.git("switch", "--quiet", "--detach"),
  "a shallow clone": (project) => cloneInto(project, "--depth=1"),
  "a sparse checkout": (project) => {
    project.commit({ "hidden/file": "" });
    project.git("sparse-checkout", "set", "src");
  },
  "a linked worktree": (project) => {
    project.git("worktree", "add", "--quiet", "../linked");
    project.dir = `${project.root}/linked`;
  },
  "SHA-256 objects": (project) => {
    project.git("init", "--quiet", "--object-format=sha256", "../long");
    project.dir = `${project.root}/long`;
    configure(project, { "user.name": "T", "user.email": "t@localhost" });
    project.commit({ file: "" });
  },
  "a branch named wavegate": (project) => project.git("branch", "wavegate"),
  "an odd folder name": (project) =>
    renameSync(project.dir, (project.dir = `${project.root}/-a b'"$(x):é#%20`)),
  "an odd state folder": (project) => (project.env.WAVEGATE_HOME = `${project.root}/st ate?#%41é`),
  "the variables of a git hook": (project) =>
    Object.assign(project.env, {
      GIT_DIR: `${project.dir}/.git`,
      GIT_INDEX_FILE: `${project.dir}/.git/index`,
    }),
};

test.each(Object.keys(SET_UPS))("a run finishes and lands with %s", async (name) => {
  const project = scratch();
  SET_UPS[name](project);
  const configFile = project.git("rev-parse", "--git-path", "config");
  const config = project.read(configFile);
  const worker = `git status --short && git log -1 > /dev/null && ${WRITE_OWNED}`;
  const status = await project.finish(
    await project.start(
      project.plan(PLAN),
      worker,
      "--sandbox",
      "auto",
      "--check",
      "git rev-parse HEAD",
    ),
  );
  expect(status.state, status.reason).toBe("done");
  expect(await project.json("land", status.run)).toMatchObject({ state: "landed" });
  expect([project.read("src/a"), project.read("src/b")]).toEqual(["a\nc\n", "b\n"]);
  expect(project.read(configFile)).toBe(config);
  expect(existsSync(`${project.shared}/hook-ran`)).toBe(false);
  project.git("fsck", "--no-dangling");
});

test("workers start from the branch that the user is on, also from a subfolder", async () => {
  const project = scratch();
  cloneInto(project);
  configure(project, { "user.name": "T", "user.email": "t@localhost" });
  project.git("switch", "--quiet", "--create", "dev");
  project.commit({ "deep/unpushed": "dev\n" });
  const args = ["run", project.plan({ a: ["a"] }), "--command", "cp deep/unpushed a"];
  const { stdout } = await project.spawn(args, { cwd: `${project.dir}/deep` });
  expect(stdout).toContain(`dev at ${project.git("rev-parse", "--short=10", "dev")}`);
  const { branch } = await project.json("approve", /^[\w-]+/.exec(stdout)[0]);
  expect(project.git("show", `${branch}:a`)).toBe("dev");
});

test("eight workers start while another program holds git's locks", async () => {
  const project = scratch();
  project.write({ ".git/config.lock": "", ".git/index.lock": "" });
  const status = await project.start(
    project.plan(Object.fromEntries([..."abcdefgh"].map((name) => [name, [name]]))),
  );
  expect(status.state).toBe("done");
  expect(project.git("branch", "--format=%(refname:short)")).toBe(`main\n${status.branch}`);
  expect(readdirSync(`${project.dir}/.git`).filter((name) => name.endsWith(".lock"))).toEqual([
    "config.lock",
    "index.lock",
  ]);
});

test("ids and file names stay text", async () => {
  const project = scratch();
  const ids = [
    "--upload-pack=x",
    "../../up",
    "a b;$(touch pwned)",
    "x.lock",
    "X.lock",
    "__proto__",
    "日本\u001b[2J",
  ];
  const names = [
    "-rf",
    "a b/c'd\"e",
    "$(touch pwned)",
    "app/[id]/(x).tsx",
    ":(top)é",
    "two  spaces",
    "日本語",
  ];
  const tasks = ids.map((name, index) => ({ name, files: [names[index]] }));
  const run = await project.propose(project.plan({}, { sprint_name: "--../$(x) é", tasks }));
  const { stdout, exitCode } = await project.cli("approve", run);
  expect([exitCode, stdout.includes("\u001b")]).toEqual([0, false]);
  const status = await project.json("land", run);
  expect(tree(project, "main").sort()).toEqual(["README.md", ...names].sort());
  expect(new Set(status.nodes.map(({ ref }) => ref)).size).toBe(ids.length);
  project.git("fsck", "--strict", "--no-dangling");
});

test("a file name with control characters that is not UTF-8 merges byte for byte", async () => {
  const project = scratch();
  const { branch } = await project.start(
    project.plan({ a: ["a/"], b: ["b/"] }),
    `mkdir $WAVEGATE_NODE; echo > "$WAVEGATE_NODE/$(printf 'c\\ta\\nf\\351')"`,
  );
  expect(project.git("ls-tree", "-r", "--name-only", branch, "b")).toBe('"b/c\\ta\\nf\\351"');
});

test("filters that came after a file cause no false change", async () => {
  const project = scratch({
    "crlf.txt": "one\r\n",
    "mixed.txt": "one\r\ntwo\n",
    "lf.txt": "one\n",
    filtered: "lower\n",
    "a.txt": "one\n",
  });
  project.commit({ ".gitattributes": "*.txt text eol=crlf\nfiltered filter=upper\n" });
  configure(project, { "filter.upper.clean": "tr a-z A-Z" });
  configure(project, { "core.autocrlf": "true", "core.safecrlf": "true" });
  const status = await project.start(
    project.plan({ a: ["a.txt"] }),
    `touch *; printf 'two\\r\\n' >> a.txt`,
  );
  expect(status.state, status.reason).toBe("done");
  expect(project.git("diff", "--name-only", "main", status.branch)).toBe("a.txt");
  expect(project.git("show", `${status.branch}:a.txt`)).toBe("one\ntwo");
});

test("symlinks, modes, deletions, and owned files that git ignores all merge", async () => {
  const project = scratch({ ".gitignore": "*.gen\n", script: "", gone: "", "becomes-folder": "" });
  const plan = project.plan({
    first: ["first"],
    a: ["link", "script", "gone", "out.gen", "becomes-folder", "becomes-folder/"],
  });
  const worker = `[ $WAVEGATE_NODE = a ] || exec touch first
    ln -s /etc/hosts link; chmod +x script; rm gone becomes-folder; mkdir becomes-folder; touch becomes-folder/x out.gen junk.gen`;
  const run = await project.propose(plan, worker);
  expect((await project.cli("approve", run)).stdout).toContain(
    "link is a symlink that leaves the repository",
  );
  expect(
    project.git("ls-tree", "-r", "--format=%(objectmode) %(path)", `wavegate/${run}`).split("\n"),
  ).toEqual([
    "100644 .gitignore",
    "100644 becomes-folder/x",
    "100644 first",
    "120000 link",
    "100644 out.gen",
    "100755 script",
  ]);
});

test("whatever a worker does with git, its files are what counts", async () => {
  const project = scratch({ other: "one\n" });
  const tricks = {
    commits: "git add -A; git commit -qm work",
    resets: "git add -A; git commit -qm work; git reset -q --soft HEAD~",
    stashes: "git stash -uq; git stash pop -q",
    switches: "git switch -qc elsewhere; git add -A; git commit -qm work",
    reinits: "rm .git; git init -q",
    hides: "git update-index --assume-unchanged other; echo two > other",
    commitsStray: "echo two > other; git commit -qam stray",
    renames: "mv other renames",
    chmods: "chmod +x other",
    excludes: 'echo secret >> "$(git rev-parse --git-path info/exclude)"; touch secret',
  };
  const cases = Object.entries(tricks)
    .map(([name, trick]) => `${name}) ${trick};;`)
    .join("\n");
  const plan = project.plan(Object.fromEntries(Object.keys(tricks).map((name) => [name, [name]])));
  const status = await project.start(
    plan,
    `set -e; echo x > $WAVEGATE_NODE; case $WAVEGATE_NODE in ${cases} esac`,
  );
  expect(status.nodes.map(({ state }) => state)).toEqual([
    ...Array(5).fill("done"),
    ...Array(5).fill("out-of-scope"),
  ]);
  expect(nodeOf(status, "excludes").outside).toEqual(["secret"]);
  expect(project.git("stash", "list")).toBe("");
});

test("a reused worktree holds nothing of its last worker", async () => {
  const project = scratch({ ".gitignore": "ignored*\n" });
  mkdirSync(`${project.shared}/seen`);
  const worker = `{ ls -A; git stash list; git branch --list left; git config left.over; ls -A "$TMPDIR" | grep left; } > seen-$WAVEGATE_NODE
    touch ignored "$TMPDIR/left"; mkdir -p empty ignored-dir/x; chmod 0 ignored-dir; git branch left; git config left.over 1; git stash store -m left $(git commit-tree -p HEAD -p HEAD^{} -m x HEAD^{tree}); true`;
  const plan = project.plan({ a: ["seen-a"], b: { files: ["seen-b"], deps: ["a"] } });
  const { branch } = await project.finish(await project.start(plan, worker, "--sandbox", "on"));
  expect(project.git("show", `${branch}:seen-b`)).toBe(".git\n.gitignore\nseen-a\nseen-b");
});

test("checks that passed are not repeated on an unchanged tree", async () => {
  const project = scratch();
  const plan = project.plan({ idle: ["f"], busy: ["f"] });
  await project.finish(
    await project.start(
      plan,
      "[ $WAVEGATE_NODE = idle ] || touch f",
      "--check",
      'ls >> "$SHARED/checked"',
    ),
  );
  expect(project.read("../shared/checked")).toBe("README.md\nREADME.md\nf\n");
});

test("a config that is edited after the proposal runs nothing", async () => {
  const project = scratch({
    "wavegate.config.json": '{"setup": "echo shown", "notify": "echo told"}',
  });
  const { stdout } = await project.cli("run", project.plan({ a: ["a"] }), "--command", "true");
  expect(stdout).toMatch(/Set-up +echo shown[^]*Notify +echo told/);
  project.commit({
    "wavegate.config.json": '{"setup": "touch $SHARED/slipped", "notify": "touch $SHARED/slipped"}',
  });
  const run = /^[\w-]+/.exec(stdout)[0];
  await project.json("amend", run, "--max-calls", "9");
  expect(await project.json("approve", run)).toMatchObject({ state: "done" });
  expect(readdirSync(project.shared)).toEqual([]);
});

test("the values of secret-looking variables are masked in transcripts and exports", async () => {
  const project = scratch();
  project.env.DEPLOY_TOKEN = "s3cr3t-value-123";
  const worker = `echo $DEPLOY_TOKEN; echo "{\\"notes\\":\\"used $DEPLOY_TOKEN\\"}" > "$WAVEGATE_RESULT"; ${WRITE_OWNED}`;
  const { run } = await project.start(
    project.plan({ a: ["a"] }),
    worker,
    "--check",
    "echo $DEPLOY_TOKEN",
  );
  expect((await project.cli("export", run)).stdout).toMatch(/used (?!s3cr3t)/);
  const files = readdirSync(project.home, { recursive: true }).filter(
    (name) => /\.(jsonl?|log|db|db-wal)$/.test(name) && !name.startsWith("trash"),
  );
  expect(files.length).toBeGreaterThan(3);
  for (const file of files) expect(project.read(`../state/${file}`), file).not.toContain("s3cr3t");
});
