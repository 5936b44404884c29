import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { settleIndex } from "../../lib/git/settle-index";
import { touchedPaths } from "../../lib/git/touched";
import { until } from "../support/project";
import { scratch } from "../support/scratch";
import { slotOf } from "../support/slot";

const FILES = { ".gitignore": "lib/\n*.local\n.env\nnode_modules\n", "src/a": "one\n", other: "" };

const COMMIT = "echo precious > src/a; git commit -qam work";

test.each([
  ["a side branch", `git switch -qc side; ${COMMIT}; git switch -q -`, { branch: "side" }],
  ["a packed one", `git switch -qc x/y; ${COMMIT}; git switch -q -; git gc -q`, { branch: "x/y" }],
  ["the branch that it left", `${COMMIT}; git switch -qd HEAD~`, { branch: "wavegate-work" }],
  ["no branch", `git switch -qd; ${COMMIT}; git switch -q wavegate-work`, { kind: "commits" }],
  ["a stash", "echo precious > src/a; git stash -q", { kind: "stash" }],
])("a commit on %s outlives its worktree, and is told once", async (_, script, expected) => {
  const project = scratch(FILES);
  const slot = slotOf(project);
  expect(await slot.attempt(script)).toMatchObject({ end: { kind: "finished" }, changed: [] });
  await slot.reuse();
  project.git("gc", "--quiet", "--prune=now");
  expect(slot.saved()).toMatchObject([{ node: "a", ...expected }]);
  expect(project.git("show", `${slot.saved()[0].ref}:src/a`)).toBe("precious");
  project.git("fsck", "--no-dangling");
});

test("commits that led to the work, caches and what checks leave are nobody's loss", async () => {
  const slot = slotOf(scratch(FILES), { setup: ["mkdir src/lib; touch src/lib/built loose"] });
  const caches = "mkdir -p src/node_modules/x; touch src/node_modules/x/y";
  const { changed } = await slot.attempt(`${COMMIT}; git branch same; ${caches}; echo 2 >> src/a`);
  expect(changed).toEqual(["src/a"]);
  await slot.check("touch report; echo formatted > other");
  await slot.reuse();
  expect(slot.saved()).toEqual([]);
});

test("an ignored file in an owned folder merges if it was added by force, else is kept", async () => {
  const slot = slotOf(scratch(FILES));
  const script =
    "mkdir src/lib; echo 1 > src/lib/added; echo 2 > src/lib/left; git add -f */*/added";
  expect((await slot.attempt(script)).changed).toEqual(["src/lib/added"]);
  await slot.reuse();
  expect(slot.saved()).toMatchObject([{ kind: "ignored", paths: ["src/lib/left"] }]);
  expect(readFileSync(`${slot.saved()[0].folder}/src/lib/left`, "utf8")).toBe("2\n");
});

test("a copied file merges once its owner changes it, unless it holds secrets", async () => {
  const project = scratch(FILES);
  const copies = ["mine.local", "src/new", "src/same", ".env", "foreign"];
  project.write(Object.fromEntries(copies.map((name) => [name, "copied\n"])));
  const slot = slotOf(project, { copy: copies });
  const script = "echo edit | tee -a mine.local src/new .env foreign; touch src/same";
  const { changed } = await slot.attempt(script, ["src/", "mine.local", ".env"]);
  expect(changed).toEqual(["mine.local", "src/new"]);
  expect(slot.saved()).toMatchObject([{ paths: ["foreign", ".env"] }]);
  expect(readFileSync(`${slot.saved()[0].folder}/.env`, "utf8")).toBe("copied\nedit\n");
});

test("a file that the worker left as it found it is not in its commit", async () => {
  const project = scratch({ ...FILES, "src/crlf.txt": "one\r\n" });
  project.commit({ ".gitattributes": "*.txt text\n" });
  const install = "echo lock > src/lock";
  const slot = slotOf(project, { setup: [install] });
  const { changed } = await slot.attempt(`touch src/*; ${install}; echo two > src/a`);
  expect(changed).toEqual(["src/a"]);
});

test("what set-up changed first is the work of whoever is meant to change it, and does", async () => {
  const locks = ["again", "added", "untouched", "unnamed"];
  const project = scratch({
    ...FILES,
    ...Object.fromEntries(locks.map((name) => [name, "stale\n"])),
  });
  const slot = slotOf(project, { setup: [`echo fresh | tee ${locks.join(" ")}`] });
  const script = "echo fresh | tee again unnamed; git add added unnamed";
  expect((await slot.attempt(script, locks.slice(0, 3))).changed).toEqual(["added", "again"]);

  await slot.check("true");
  slot.byHand("echo fresh > again; git add unnamed; touch a.local b.local; git add -f a.local");
  await slot.save();
  expect(slot.saved()).toMatchObject([{ kind: "edits", paths: ["a.local", "unnamed"] }]);
});

test("acceptance does not pass on what the commit lacks", async () => {
  const slot = slotOf(scratch(FILES));
  const acceptance = [{ command: "cat src/lib/needed", shell: true }];
  const script = "mkdir src/lib; touch src/lib/needed";
  const accepted = (work) => slot.attempt(work, ["src/"], { acceptance });
  expect((await accepted(script)).end).toMatchObject({ kind: "failed", cause: "acceptance" });
  expect(slot.saved()).toMatchObject([{ kind: "ignored", paths: ["src/lib/needed"] }]);
  expect(await accepted(`${script}; git add -f src/lib/needed; touch src/lib/more`)).toMatchObject({
    end: { kind: "finished" },
    changed: ["src/lib/needed"],
  });
});

test("folders and files that the worker locked, and a pipe that git would read, hide nothing", async () => {
  const slot = slotOf(scratch(FILES));
  const script = `echo two > src/a; mkdir src/new; touch src/new/x; mkfifo src/.gitignore
    chmod 0 src/new/x src/new; chmod 644 src`;
  const { work } = await slot.attempt(script);
  expect(work[0].changes.map(({ status, path }) => `${status} ${path}`)).toEqual([
    "M src/a",
    "A src/new/x",
  ]);
});

test("work in a submodule is kept in the submodule's repository", async () => {
  const [project, inner] = [scratch(FILES), scratch({ file: "old" })];
  const older = inner.git("rev-parse", "HEAD");
  inner.commit({ file: "" });
  project.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner.dir, "sub");
  project.git("commit", "--quiet", "--message", "Add a submodule");
  const slot = slotOf(project);
  const commit = "git -c user.name=T -c user.email=t@localhost commit -qam work";
  await slot.attempt(`cd sub; echo committed > file; ${commit}; echo loose > new`);
  await slot.reuse();
  const kept = Object.fromEntries(slot.saved().map((item) => [item.kind, item]));
  expect(kept).toMatchObject({ edits: { submodule: "sub" }, commits: { submodule: "sub" } });
  expect(project.git("-C", "sub", "show", `${kept.edits.ref}:new`)).toBe("loose");
  expect(project.git("-C", "sub", "show", `${kept.commits.ref}:file`)).toBe("committed");

  const moved = await slot.attempt(`git -C sub checkout -q ${older}`, ["sub"]);
  await slot.reuse();
  expect([moved.changed, slot.saved().length]).toEqual([["sub"], 2]);
});

test.each(["attempt", "check"])("a person's edit after a finished %s is kept", async (use) => {
  const project = scratch(FILES);
  const slot = slotOf(project);
  await slot[use]("echo theirs > src/a");
  slot.byHand("echo mine > other");
  await slot.save();
  await slot.reuse();
  expect(slot.saved()).toMatchObject([{ kind: "edits", paths: ["other"] }]);
  expect(project.git("diff", "--name-only", `${slot.saved()[0].ref}^!`)).toBe("other");
  expect(readFileSync(`${slot.dir}/other`, "utf8")).toBe("");
});

test.each([
  ["a name like a pattern", "echo > ':(top)*[a]'", [":(top)*[a]"]],
  ["a name that is not UTF-8", "echo > \"$(printf 'caf\\351')\"", ["caf\uFFFD"]],
  ["a new folder", "mkdir -p new/deep; echo > new/deep/b; echo > new/x.local", ["new/deep/b"]],
  ["a repository", "git init -q inner; echo > inner/b", ["inner/b"]],
  ["a file made a folder", "rm other; mkdir other; echo > other/b", ["other", "other/b"]],
  ["a folder made a file", "rm -r src; echo > src", ["src", "src/a"]],
  ["a file added by force", "echo > my.local; git add -f my.local", ["my.local"]],
  ["nothing else", ":", []],
])("beside an ignored folder, a person's edit is found: %s", async (_, script, paths) => {
  const slot = slotOf(scratch(FILES));
  await slot.check("mkdir node_modules; echo > node_modules/dep");
  slot.byHand(script);
  await slot.reuse();
  expect(slot.saved()).toMatchObject(paths.length > 0 ? [{ kind: "edits", paths }] : []);
});

test.each([
  ["a new folder", "git init -q src/inner; echo > src/inner/b"],
  ["a tracked folder", "git init -q src"],
])("a repository that was made in %s does not reach the slot's next user", async (_, script) => {
  const slot = slotOf(scratch(FILES));
  await slot.attempt(script);
  await slot.reuse();
  expect(readdirSync(`${slot.dir}/src`)).toEqual(["a"]);
});

test("what git cannot take fails the attempt, and leaves the slot whole", async () => {
  const slot = slotOf(scratch(FILES));
  const script = "echo 'x working-tree-encoding=UTF-16' > src/.gitattributes; echo hello > src/x";
  expect((await slot.attempt(script)).end).toMatchObject({ kind: "failed", cause: "worktree" });
  expect(existsSync(`${slot.dir}/src/x`)).toBe(true);
  expect((await slot.attempt("echo two > src/a")).changed).toEqual(["src/a"]);
  expect(slot.saved()).toMatchObject([{ kind: "worktree", node: "a" }]);
  expect(readdirSync(`${slot.saved()[0].folder}/r/src`)).toContain("x");
});

test("each check sees the tree as set-up left it, and what was built beside it", async () => {
  const slot = slotOf(scratch(FILES), { setup: ["echo set-up > other"] });
  const isTrue = "grep -x one src/a && grep -x set-up other";
  const results = await slot.check(
    "echo fixed > src/a; echo fixed > other; touch built",
    `${isTrue} && test -e built && rm -r src`,
    `${isTrue} && rm -rf "$PWD"`,
    isTrue,
  );
  expect(results.map(({ exit, rewrote }) => [exit, rewrote])).toEqual([
    [0, ["other", "src/a"]],
    [0, ["src/a"]],
    [0, undefined],
    [0, undefined],
  ]);
});

test("a check that judges an earlier one's rewriting sees it", async () => {
  const slot = slotOf(scratch(FILES));
  const results = await slot.check("echo generated > src/a", "true", "git diff --exit-code");
  expect(results.map(({ exit }) => exit)).toEqual([0, 0, 1]);
  expect(results[2].tail).toContain("+generated");
});

test("what a worker puts beside its worktree reaches neither its acceptance nor the next", async () => {
  const slot = slotOf(scratch(FILES), { setup: ["mkdir ../made"] });
  const isClear = "test ! -e ../node_modules && test ! -e ../notes && test -e ../made";
  const acceptance = [{ command: isClear, shell: true }];
  const script = "mkdir ../node_modules; echo precious > ../notes";
  expect((await slot.attempt(script, ["src/"], { acceptance })).end.kind).toBe("finished");
  await slot.attempt(script, [], { throwaway: true });
  expect(await slot.check(isClear)).toMatchObject([{ id: "check", exit: 0 }]);
  await slot.save();

  const [cache, notes, ...others] = slot.saved();
  expect(cache).toMatchObject({ kind: "beside", node: "a", paths: ["../node_modules"] });
  expect([readFileSync(`${notes.folder}/notes`, "utf8"), others]).toEqual(["precious\n", []]);
});

test.each([
  ["git rm -q --cached other; git update-index --chmod=+x src/a", ["other", "src/a"]],
  ["touch src/b; git add --chmod=+x src/b; git commit -qm b", ["src/b"]],
  ["git rm -q other; chmod +x src/a; git add src/a", []],
])("a change to the index alone is named: %s", async (script, paths) => {
  const slot = slotOf(scratch(FILES));
  await slot.attempt(script);
  await slot.reuse();
  expect(slot.saved()).toMatchObject(paths.length > 0 ? [{ kind: "index", paths }] : []);
});

test("a change of the same size shows after the index is dated later", async () => {
  const slot = slotOf(scratch(FILES));
  await slot.reuse();
  const { tree } = slot;
  const secondOf = (file) => Math.floor(statSync(file).mtimeMs / 1000);
  const written = secondOf(`${tree.auditDir}/index`);
  await until(async () => (await settleIndex(tree), secondOf(`${tree.auditDir}/index`) > written));
  slot.byHand("echo two > src/a");
  expect((await touchedPaths(tree)).touched).toEqual(["src/a"]);
});

test.each([
  ["cat src/a; git log", true],
  ["cp -p src/a $TIMES; echo two > src/a; touch -r $TIMES src/a", false],
  ["rm other", false],
  ["mv src/a src/b", false],
  ["chmod a-w other", false],
  ["echo > my.local", false],
  ["echo stale > node_modules/dep", false],
  ["git branch side", false],
  ["echo > ../notes", false],
])("a prepared slot after `%s` is taken: %s", async (script, isTaken) => {
  const project = scratch({ ...FILES, "package.json": "{}" });
  const slot = slotOf(project, { install: ["mkdir node_modules; echo fresh > node_modules/dep"] });
  expect(await slot.prepare()).toBe(true);
  // File times advance in ticks.
  const times = `${project.shared}/times`;
  const markedAt = statSync(`${project.home}/1/ahead.json`).mtimeMs;
  await until(() => (project.write({ [times]: "now" }), statSync(times).mtimeMs > markedAt));
  slot.byHand(`TIMES=${times}; ${script}`);

  expect([await slot.take(), await slot.take()]).toEqual([isTaken, false]);
});
