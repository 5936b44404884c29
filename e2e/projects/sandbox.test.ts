import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { split } from "shlex";
import { expect, onTestFinished, test } from "vitest";
import { runCommand } from "../../lib/process/run-command";
import { isSharedTemp } from "../../lib/process/sandbox";
import { findRefusal } from "../../lib/process/sandbox-refusal";
import { realPath } from "../../lib/process/paths";
import { needsSandbox } from "../support/needs";
import { scratch } from "../support/scratch";

function inTemp() {
  const folder = mkdtempSync("/tmp/wavegate-test-");
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

test("/tmp can be read and written, except for a checkout, a store or other worktrees", async () => {
  needsSandbox();
  const [free, checkout, store, work] = [inTemp(), inTemp(), inTemp(), inTemp()];
  const [repo, own] = [checkout, work].map((folder) => mkdtempSync(`${folder}/`));
  writeFileSync(`${free}/before`, "");
  const confinement = { writable: [own], readOnly: [repo], hidden: [store], temp: own };
  const tried = [
    `cp ${free}/before ${free}/after`,
    `touch ${repo}/file`,
    `mv ${checkout} ${free}/moved`,
    `touch ${store}/file`,
    `touch ${work}/neighbour`,
  ].map((command) =>
    runCommand({ command, shell: true, cwd: own, tag: own, confinement, timeoutMs: 60_000 }),
  );
  const exits = (await Promise.all(tried)).map(({ exit }) => exit);
  expect(exits.map((exit) => exit === 0)).toEqual([true, false, false, false, false]);
  expect([`${free}/after`, repo].map(existsSync)).toEqual([true, true]);

  const isScratch = (folder) => isSharedTemp(realPath(`${folder}/x`), [repo, store]);
  expect([free, repo, checkout, "/etc"].map(isScratch)).toEqual([true, false, false, false]);
});

test.each([
  ["mkdir: cannot create directory ‘~/.cache/tool/v1’: Read-only file system", "~/.cache/tool"],
  ["/bin/sh: 1: cannot create ~/.tool/x: Read-only file system", "~/.tool"],
  ["Error: EROFS: read-only file system, open '/opt/my tool/x'", "/opt/my tool"],
  ["OSError: [Errno 30] Read-only file system: '~/.local/share/a/b'", "~/.local/share/a"],
  [
    "failed to open `~/.rustup/x`\n\nCaused by:\n  Read-only file system (os error 30)",
    "~/.rustup",
  ],
  ["touch: cannot touch '/code/repo/x': Read-only file system", undefined],
])("the folder to open is read from: %s", (output, folder) => {
  const confinement = { writable: [], readOnly: ["/code/repo"], hidden: [], temp: "" };
  const refusal = findRefusal(output.replace("~", homedir()), confinement);
  expect(refusal.explanation).toContain("sandbox refused");
  expect(refusal.folder).toBe(folder);
});

test.each([
  ["the baseline", ["--check", "true"]],
  ["a worker", []],
])("a set-up of %s that the sandbox stops says so, and its remedy works", async (_name, flags) => {
  needsSandbox();
  const project = scratch();
  const setup = ["--setup", "mkdir -p ~/.tool/v1", "--sandbox", "on", ...flags];
  const { run, state } = await project.start(project.plan({ a: ["a"] }), "touch a", ...setup);
  expect(state).toBe("blocked");
  const { stdout } = await project.cli("status", run);
  expect(stdout).toMatch(/mkdir: .*\n.*sandbox refused a write/);
  if (flags.length === 0) expect((await project.cli("logs", run, "a")).stdout).toContain("mkdir: ");

  await project.cli(...split(/wavegate (amend .*--caches \S+)/.exec(stdout)[1]));
  expect(await project.json("approve", run)).toMatchObject({ state: "done" });
});
