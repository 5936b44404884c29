// A reused worktree must be what a new checkout would be, and an audit must mean what git does.
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch";
import { slotOf } from "../support/slot";

const FILES = { ".gitignore": "*.log\nnode_modules\n", "src/a": "one\n", "src/b": "two\n" };

test.each([".gitattributes", "src/.gitattributes"])(
  "%s applies to unchanged files",
  async (name) => {
    const project = scratch(FILES);
    const slot = slotOf(project);
    const content = () => readFileSync(`${slot.dir}/src/a`, "utf8");
    project.commit({ [name]: "* text eol=crlf\n" });
    await slot.reuse();
    await slot.reuse(project.git("rev-parse", "HEAD"));
    expect(content()).toBe("one\r\n");
    await slot.reuse();
    expect(content()).toBe("one\n");
  },
);

const writing = (name, text) => (project) => project.write({ [name]: text });
const running =
  (...args) =>
  (project) =>
    project.git(...args);

test.each([
  [
    "autocrlf",
    running("config", "core.autocrlf", "true"),
    running("config", "core.autocrlf", "false"),
  ],
  [
    "attributes",
    writing(".git/info/attributes", "* eol=crlf"),
    writing(".git/info/attributes", ""),
  ],
  [
    "sparse checkout",
    running("sparse-checkout", "set", "lib"),
    running("sparse-checkout", "disable"),
  ],
])("a worktree follows the person's change to %s, which is nobody's edit", async (_, on, off) => {
  const project = scratch({ ...FILES, "lib/c": "three\n" });
  const slot = slotOf(project);
  const after = async (change) => {
    change(project);
    await slot.attempt("true");
    return slot.byHand("find . -type f ! -name .git -exec cksum {} + | sort").stdout;
  };
  const plain = await after(() => {});
  expect(await after(on)).not.toBe(plain);
  expect(await after(off)).toBe(plain);
  expect(slot.saved()).toEqual([]);
});

test("a worker that changes attributes is not charged with files that it never wrote", async () => {
  const slot = slotOf(scratch({ ...FILES, ".gitattributes": "src/* text eol=crlf\n" }));
  const { changed } = await slot.attempt("echo > .gitattributes", [".gitattributes", "src/"]);
  expect(changed).toEqual([".gitattributes"]);
  await slot.reuse();
  expect(slot.saved()).toEqual([]);
});

test("a folder that takes another's place is a change, though its files are old", async () => {
  const slot = slotOf(scratch({ ...FILES, "lib/a": "ONE\n", "lib/b": "two\n" }));
  const { changed } = await slot.attempt("rm -r src; mv lib src", ["src/", "lib/"]);
  expect(changed).toEqual(["lib/a", "lib/b", "src/a"]);
});

test.each(["700 src", "777 src", "777 ."])(
  "chmod %s does not reach the next worker",
  async (how) => {
    const slot = slotOf(scratch(FILES));
    const listing = () => slot.byHand("ls -ld . src | cut -c1-10").stdout;
    await slot.reuse();
    const fresh = listing();
    await slot.attempt(`chmod ${how}`);
    expect(listing()).not.toBe(fresh);
    await slot.reuse();
    expect(listing()).toBe(fresh);
  },
);

test("the next worker gets neither the permissions nor the line endings of the last", async () => {
  const slot = slotOf(scratch({ ...FILES, ".gitattributes": "* text=auto\n" }));
  const listing = () => slot.byHand("ls -l src | cut -c1-10; cat src/b").stdout;
  await slot.reuse();
  const fresh = listing();
  const { work } = await slot.attempt(
    String.raw`echo new > src/a; chmod 444 src/a; printf 'two\r\n' > src/b`,
  );
  await slot.reuse(work[0].commit);
  expect(listing()).toBe(fresh);
});

test.each([
  ["declared", { ".gitmodules": '[submodule "s"]\npath = ext/s\nurl = ../s\n' }],
  ["undeclared", {}],
])("what a worker puts in an empty, %s submodule is kept from the next", async (_, files) => {
  const project = scratch({ ...FILES, ...files });
  project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},ext/s`);
  project.git("commit", "--quiet", "--message", "Add a submodule");
  const slot = slotOf(project);
  await slot.attempt("echo mine > ext/s/file");
  await slot.reuse();
  expect(slot.byHand("find ext").stdout).toBe("ext\next/s");
  expect(slot.saved()).toMatchObject([{ kind: "ignored", paths: ["ext/s/file"] }]);
});

test("a rename in case alone is work, though the repository came from a disk that folds case", async ({
  skip,
}) => {
  const project = scratch(FILES);
  skip(existsSync(`${project.dir}/SRC`), "This disk folds case.");
  project.git("config", "core.ignoreCase", "true");
  expect((await slotOf(project).attempt("mv src/a src/A")).changed).toEqual(["src/A", "src/a"]);
});

test("the project's ignore rules hold inside a repository that a worker makes", async () => {
  const slot = slotOf(scratch(FILES));
  const script = "git init -q src/n; cd src/n; mkdir node_modules; touch f x.log node_modules/m";
  expect((await slot.attempt(script)).changed).toEqual(["src/n/f"]);
  expect(slot.saved()).toMatchObject([{ kind: "ignored", paths: ["src/n/x.log"] }]);
});

test.each(["worker", "person"])("a file that a %s forces in, unowned, is kept", async (who) => {
  const slot = slotOf(scratch(FILES));
  const force = "echo mine > top.log; git add -f top.log";
  expect((await slot.attempt(who === "worker" ? force : "true")).changed).toEqual([]);
  if (who === "person") slot.byHand(`sleep 0.05; ${force}`);
  await slot.reuse();
  expect(slot.saved()).toMatchObject([{ kind: "ignored", paths: ["top.log"] }]);
  expect(readFileSync(`${slot.saved()[0].folder}/top.log`, "utf8")).toBe("mine\n");
});
