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

test("a retried worker builds on the edit and the update at its gate", async () => {
  project = new Project({ a: "", b: "", notes: "old\n", base: "old\n" });
  const worker = `case $WAVEGATE_NODE in
    b) echo b > b ;;
    a) if [ -s a ]; then sed -i 's/$/+/' a; grep -h . notes base > seen; echo again >> notes
       else echo first > a; fi ;;
  esac`;
  const plan = project.plan({ a: ["a", "notes", "seen"], b: ["b"] });
  const check = "echo rewritten > base; ! grep -qx first a";
  const { run } = await project.start(plan, worker, "--check", check);
  const { path } = await project.json("workspace", run);
  for (const file of ["a", "b", "notes"]) writeFileSync(`${path}/${file}`, "edited\n");
  await project.json("resume", run);
  project.commit({ base: "updated\n" });
  await project.json("update", run);

  expect((await project.json("retry", run, "a")).state).toBe("done");
  const { stdout } = await project.cli("retry", run, "a");
  expect(stdout).toContain("changed base, which was undone");
  expect(stdout).toContain("a worked on top of your edit");
  expect((await project.json("land", run)).state).toBe("landed");
  expect(["a", "b", "notes", "seen", "base"].map((file) => project.read(file))).toEqual([
    "edited++\n",
    "edited\n",
    "edited\nagain\nagain\n",
    "edited\nagain\nupdated\n",
    "updated\n",
  ]);
});
