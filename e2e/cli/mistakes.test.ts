import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { scratch } from "../support/scratch";

function expectOneMessage({ stderr, exitCode }, message, exit = 1) {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at |unexpectedly/);
  expect(exitCode).toBe(exit);
}

test("a plan that cannot be read", async () => {
  const project = scratch({ "broken.json": "{" });
  expectOneMessage(await project.cli("run", "missing.json"), /no such file/);
  expectOneMessage(await project.cli("run", "broken.json"), /SYNTAX/);
  const results = await project.json("validate", "missing.json", project.plan({ a: ["a"] }), ".");
  expect(results.map(({ ok }) => ok)).toEqual([false, true, false]);
  expect(results.exit).toBe(1);
});

test("a folder that is not a repository, and one with no commit", async () => {
  const project = scratch(null);
  const args = ["run", project.plan({ a: ["a"] }), "--command", "true"];
  expectOneMessage(
    await project.spawn(args, { cwd: project.shared }),
    /not a git repository.*git init/,
  );
  expectOneMessage(await project.spawn(args), /no commit yet/);
});

test("a missing worker", async () => {
  const project = scratch();
  mkdirSync(`${project.root}/bin`);
  symlinkSync(which.sync("git"), `${project.root}/bin/git`);
  project.env.PATH = `${project.root}/bin`;
  const plan = project.plan({ a: ["a"] });
  expectOneMessage(await project.cli("run", plan), /No worker is installed.*npm install/);
  expectOneMessage(await project.cli("run", plan, "--worker", "codex"), /codex is not on the PATH/);
  expect((await project.cli("run", plan, "--dry-run")).exitCode).toBe(0);
});

test("a port in use", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => other.close());
  await once(other, "listening");
  const result = await scratch().cli("--no-browser", "--port", String(other.address().port));
  expectOneMessage(result, /is in use.*--port/);
});

test.each([
  [["frobnicate"]],
  [["run"]],
  [["run", "p", "--max-calls", "many"]],
  [["rewind", "r", "x"]],
])("wrong usage: %j", async (args) => expectOneMessage(await scratch().cli(...args), /error:/, 2));

test("a flag beats the config, and a misspelt key is refused", async () => {
  const project = scratch({
    "wavegate.config.json": '\uFEFF{"command": "true", "max-calls": 7, "maxMinutes": 3}',
  });
  const plan = project.plan({ a: ["a"] });
  const { budget } = await project.json("run", plan, "--dry-run", "--max-minutes", "0.5");
  expect(budget).toMatchObject({ maxCalls: 7, maxMinutes: 0.5 });
  project.write({ "wavegate.config.json": '{"maxUds": 1}' });
  expectOneMessage(await project.cli("run", plan), /unknown key "maxUds". Try "maxUsd"/);
});
