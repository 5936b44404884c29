import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { runCommand, type CommandRun } from "./run-command";

const run = (command: string, changes: Partial<CommandRun> = {}) =>
  runCommand({
    command,
    shell: true,
    cwd: tmpdir(),
    tag: randomUUID(),
    confinement: null,
    timeoutMs: 60_000,
    ...changes,
  });

test("without a shell, nothing is interpreted", async () => {
  expect(await run("echo '$HOME  x' ; *", { shell: false })).toMatchObject({
    exit: 0,
    tail: "$HOME  x ; *\n",
  });
});

test.each([
  ["no-such-program", 127],
  ["echo 'unclosed", 2],
])("%s fails with %i", async (command, exit) => {
  expect((await run(command, { shell: false })).exit).toBe(exit);
});

test("a command that takes too long exits as with timeout(1)", async () => {
  expect((await run("sleep 600", { timeoutMs: 50 })).exit).toBe(124);
});

test("the end of a long output is kept", async () => {
  expect((await run("seq 400000")).tail).toMatch(/399999\n400000\n$/);
});
