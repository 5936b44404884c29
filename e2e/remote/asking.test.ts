// What needs no server: none of these commands gets as far as connecting.
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { scratch } from "../support/scratch";

const TEMPORAL = ["--temporal", "127.0.0.1:1"];

/** Wavegate as the default install has it. */
function installWithoutTemporal(project) {
  const root = path.join(project.root, "wavegate");
  for (const part of ["bin", "dist", "package.json", "prisma"]) {
    cpSync(part, path.join(root, part), { recursive: true });
  }
  mkdirSync(`${root}/node_modules`);
  for (const name of readdirSync("node_modules").filter((name) => name !== "@temporalio")) {
    symlinkSync(path.resolve("node_modules", name), `${root}/node_modules/${name}`);
  }
  project.bin = `${root}/bin/wavegate.js`;
}

test("without Temporal's packages, each side says what to install, and local runs work", async () => {
  const project = scratch();
  installWithoutTemporal(project);
  const plan = project.plan({ a: ["a"] });

  expect(await project.json("run", plan, "--command", "true", ...TEMPORAL)).toMatchObject({
    exit: 1,
    error: expect.stringMatching(/npm install @temporalio\/client@[\d.]+$/),
  });
  expect(await project.cli("remote-worker", ...TEMPORAL)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/npm install @temporalio\/worker@\S+ @temporalio\/activity@/),
  });
  expect(await project.start(plan)).toMatchObject({ state: "done" });
});

test.each([
  [["--temporal", "http://localhost:7233"], 2, "Expected HOST:PORT"],
  [[...TEMPORAL, "--temporal-queue", "two words"], 1, "Expected letters, digits"],
  [TEMPORAL, 1, "has none named origin"],
])("run and remote-worker refuse %j", async (flags, exitCode, message) => {
  const project = scratch();
  const run = ["run", project.plan({ a: ["a"] }), "--command", "true"];
  for (const command of [run, ["remote-worker"]]) {
    const refusal = await project.cli(...command, ...flags);
    expect(refusal).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
  }
});

test("the agent need not be installed where the run is", async () => {
  const project = scratch();
  project.git("remote", "add", "origin", project.shared);
  const programs = path.join(project.root, "programs");
  mkdirSync(programs);
  symlinkSync(which.sync("git"), `${programs}/git`);
  project.env.PATH = programs;

  const asked = ["run", project.plan({ a: ["a"] }), "--worker", "codex"];
  expect((await project.json(...asked)).error).toContain("codex is not on the PATH");
  expect(await project.json(...asked, ...TEMPORAL)).toMatchObject({ state: "awaiting-approval" });
});
