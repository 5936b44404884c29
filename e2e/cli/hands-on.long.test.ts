import { readFileSync, writeFileSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import { Project, until } from "../support/project";

let project: Project;
afterEach(() => project.remove());

test("a conflict at landing is resolved in the workspace, and a run that started from this follows", async () => {
  project = new Project({ a: "first\n" });
  const check = "! grep BROKEN a";
  const { run, branch } = await project.start(
    project.plan({ a: ["a"] }),
    "echo ours > a",
    "--check",
    check,
  );
  const second = project.plan({ b: ["a", "b"] }, { sprint_name: "second" }, "second.json");
  const { stdout: dry } = await project.cli("run", second, "--command", ":", "--dry-run");
  expect(dry).toContain(`${run} has changed a`);
  expect(dry).toContain(`the base ${branch}`);
  const follower = await project.start(second, "echo b > b", "--base", branch);

  project.commit({ a: "theirs\n" });
  expect((await project.cli("land", run)).stderr).toContain(`wavegate update ${run} --resolve`);
  expect(await project.json("update", run)).toMatchObject({
    state: "blocked",
    additions: [{ name: "update-1", state: "conflicted", conflicts: ["a"] }],
  });
  const file = `${(await project.json("workspace", run)).path}/a`;
  expect(readFileSync(file, "utf8")).toMatch(/^<{7} .*\nours\n={7}\ntheirs\n/);

  writeFileSync(file, "BROKEN\n");
  expect((await project.json("resume", run)).state).toBe("blocked");
  expect((await project.cli("output", run)).stdout).toBe("BROKEN");
  writeFileSync(file, "both\n");
  expect((await project.json("resume", run)).state).toBe("done");

  writeFileSync(file, "both, and more\n");
  expect((await project.cli("land", run)).stderr).toContain(`wavegate resume ${run}`);
  writeFileSync(file, "both\n");
  await project.cli("comment", run, "a:1", "Say why.");
  expect((await project.cli("status", run)).stdout).toContain("Say why.");
  expect((await project.json("land", run)).error).toContain("not been sent");
  await project.cli("uncomment", run, "1");
  expect((await project.json("land", run, "--squash")).state).toBe("landed");

  const updated = async () => (await project.json("status", follower.run)).state !== "running";
  await until(updated);
  expect((await project.json("land", follower.run)).state).toBe("landed");
  expect(project.read("a") + project.read("b")).toBe("both\nb\n");
  expect(project.git("rev-list", "--count", "main")).toBe("4");
});

test("a run that started from another is not proposed before it, and outlives its discarding", async () => {
  project = new Project({ a: "first\n" });
  project.git("init", "--quiet", "--bare", "../remote.git");
  project.git("remote", "add", "origin", "../remote.git");
  const first = await project.start(project.plan({ a: ["a"] }), "echo unwanted > a");
  const plan = project.plan({ b: ["b"] }, { sprint_name: "second" }, "second.json");
  const { run } = await project.start(plan, "echo b > b", "--base", first.branch);
  expect((await project.json("land", run, "--pr")).error).toContain("is not on origin");

  await project.json("discard", first.run);
  expect((await project.json("land", run)).error).toContain("which was discarded");
  await project.json("update", run);
  writeFileSync(`${(await project.json("workspace", run)).path}/yarn.lock`, "");
  await project.json("resume", run);
  expect((await project.cli("land", run)).stdout).toContain("yarn.lock changed");
  expect(project.read("a") + project.read("b")).toBe("first\nb\n");
});
