// In a large worktree git looks only where change times point. Nothing may slip past that.
import { execaSync } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { auditWorktree, NOTHING_OWNED } from "../../lib/git/audit";
import { differingPaths, placesToLook } from "../../lib/git/differing";
import { prepareWorktree } from "../../lib/git/prepare-worktree";
import { handOver } from "../../lib/git/worktree";
import { dice } from "../support/dice";
import { scratch } from "../support/scratch";
import { slotOf } from "../support/slot";

/** Long names make the index large with few files. */
const FILLING = Array.from({ length: 320 }, (_, n) => [`bulk/${"x".repeat(200)}${n}`, ""]);
const FOLDERS = [".", "a", "a/b", "c", "c/deep/er", "new", "node_modules", "ü"];
const NAMES = ["one", "two", "my.local", "-o", "*", "naïve"];
const FILES = {
  ...Object.fromEntries(FILLING),
  ...Object.fromEntries(
    [".", "a", "a/b", "c/deep/er"].flatMap((at) => [
      [`${at}/one`, "0000\n"],
      [`${at}/two`, "0000\n"],
    ]),
  ),
  dated: "0000\n",
  ".gitignore": "*.local\nnode_modules\n",
};

const KEEPING_TIMES = "cp -p dated ../t; echo 1111 > dated; touch -r ../t dated; rm ../t\n";

async function largeSlot() {
  const project = scratch(FILES);
  const slot = slotOf(project);
  await slot.reuse();
  const audited = async () => (await auditWorktree(slot.tree, NOTHING_OWNED)).tree;
  return { project, slot, audited };
}

/** The tree that git makes by reading every file, on top of `known`. */
function treeByReading(project, dir, known) {
  const env = { ...project.env, GIT_DIR: `${project.dir}/.git`, GIT_WORK_TREE: dir };
  env.GIT_INDEX_FILE = `${project.root}/index`;
  const script = `rm -f "$GIT_INDEX_FILE"; git read-tree ${known}; git add -A; git write-tree`;
  return execaSync("sh", ["-ec", script], { cwd: dir, env, extendEnv: false }).stdout;
}

/** Most keep a file's size, and all fall in or near the second of the checkout. */
function changeOf(random) {
  const folder = () => `'./${random.pick(random.chance(0.9) ? FOLDERS.slice(0, -1) : FOLDERS)}'`;
  const file = () => `${folder()}/'${random.pick(random.chance(0.8) ? ["one", "two"] : NAMES)}'`;
  const [at, to, text] = [file(), file(), 1000 + random.below(9000)];
  return random.pick([
    `echo ${text} > ${at}`,
    `echo ${text} > ${at}`,
    `mkdir -p "$(dirname ${at})"; echo ${text} > ${at}`,
    `rm ${at}`,
    `rm -r ${folder()}`,
    `mv ${at} ${to}`,
    `mv ${folder()} ${folder()}`,
    `chmod +x ${at}`,
    `chmod 750 ${folder()}`,
    `echo ${text} > ${at} && chmod 600 ${at}`,
    `rm -r ${at}; mkdir ${at}; echo ${text} > ${at}/one`,
    `rm ${at}; ln -s nowhere ${at}`,
    `mkdir ${folder()}/empty`,
    `mkfifo ${folder()}/pipe`,
  ]);
}

test.each([1, 2, 3])("audits and resets miss no change, seed %i", async (seed) => {
  const random = dice(seed);
  const { project, slot, audited } = await largeSlot();
  const listing = () =>
    slot.byHand(
      "find . | sort; ls -l . a a/b | grep -v ^total | cut -c1-10; git status --short --ignored",
    ).stdout;
  const [base, pristine] = [project.git("rev-parse", "HEAD^{tree}"), listing()];
  let narrowed = 0;

  for (let round = 0; round < 8; round++) {
    handOver(slot.tree);
    let [known, script] = [base, random.chance(0.3) ? KEEPING_TIMES : ""];
    slot.byHand(script);
    const change = () => {
      const changes = Array.from({ length: 1 + random.below(3) }, () => changeOf(random));
      script += `${changes.join("\n")}\n`;
      slot.byHand(`set +e; ${changes.join("\n")}; true`);
    };
    for (let audits = random.below(4); audits > 0; audits--) {
      change();
      if (!(await placesToLook(slot.tree)).includes(".")) narrowed++;
      const tree = await audited();
      expect(tree, script).toBe(treeByReading(project, slot.dir, known));
      known = tree;
    }
    if (random.chance(0.5)) change();
    const left = treeByReading(project, slot.dir, known);
    await slot.reuse();

    expect([listing(), treeByReading(project, slot.dir, base)], script).toEqual([pristine, base]);
    const kept = slot.saved().flatMap(({ ref }) => (ref ? `${ref}^{tree}` : []));
    expect(project.git("rev-parse", base, ...kept), script).toContain(left);
  }
  expect(narrowed).toBeGreaterThan(0);
});

test("a file at the top that was audited and then removed is gone from the next audit", async () => {
  const { project, slot, audited } = await largeSlot();
  slot.byHand("echo > fresh");
  expect(await placesToLook(slot.tree)).toEqual(["fresh"]);
  await audited();
  slot.byHand("rm fresh");
  expect(await audited()).toBe(project.git("rev-parse", "HEAD^{tree}"));
});

test("what is written between the last look and the reset shows in the next audit", async () => {
  const { project, slot, audited } = await largeSlot();
  slot.byHand("echo late > a/b/late");
  await prepareWorktree(slot.tree, project.git("rev-parse", "HEAD"), true);
  expect(project.git("diff", "--name-only", "HEAD", await audited())).toBe("a/b/late");
});

test("a place is found in the index however the disk spells it", async () => {
  const { slot } = await largeSlot();
  slot.byHand("echo changed > a/b/one");
  expect((await differingPaths(slot.tree, ["A/b/One"])).tracked).toEqual(["a/b/one"]);
});

describe("git looks everywhere", () => {
  const withFind = (project, script) => {
    project.write({ "../bin/find": `#!/bin/sh\n${script}\n` });
    execaSync("chmod", ["+x", `${project.root}/bin/find`]);
    vi.stubEnv("PATH", `${project.root}/bin:${process.env.PATH}`);
    onTestFinished(() => vi.unstubAllEnvs());
  };
  const setClockBack = () => {
    vi.setSystemTime(Date.now() - 60_000);
    onTestFinished(() => vi.useRealTimers());
  };

  test.each([
    ["if find fails", (project) => withFind(project, "exit 1")],
    ["if find cannot tell close times apart", (project) => withFind(project, "exit 0")],
    ["once the clock has been set", setClockBack],
  ])("%s", async (_, spoil) => {
    const { project, slot, audited } = await largeSlot();
    slot.byHand("echo 1111 > a/b/one");
    expect(await placesToLook(slot.tree)).toEqual(["a/b/one"]);
    spoil(project, slot);
    expect(await placesToLook(slot.tree)).toEqual(["."]);
    expect(project.git("diff", "--name-only", "HEAD", await audited())).toBe("a/b/one");
  });
});
