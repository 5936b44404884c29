import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { nodeOf, oneWave, scratch } from "../support/scratch";

const when = (node, command) => `if [ $WAVEGATE_NODE = ${node} ]; then ${command}; fi`;
const script = (...steps) => [`cat > "$SHARED/$WAVEGATE_NODE"`, WRITE_OWNED, ...steps].join("\n");
const after = (node, file) => ({ files: [file], deps: [node] });

test("a free file is claimed, and a protected one, an owned one and a shared one block", async () => {
  const project = scratch();
  const worker = script(
    "mkdir -p .github/workflows secrets; echo $WAVEGATE_NODE > both",
    when("a", "touch free b secrets/key .github/workflows/ci.yml"),
  );
  const plan = oneWave(project, { a: "Work.", b: "Work." });
  const flags = ["--claim", "free", "--protect", "secrets", "--max-workers", "1"];
  const status = await project.start(plan, worker, ...flags);

  expect(status.state).toBe("blocked");
  expect(nodeOf(status, "a")).toMatchObject({
    claimed: ["both", "free"],
    outside: [".github/workflows/ci.yml", "b", "secrets/key"],
  });
  expect(nodeOf(status, "b")).toMatchObject({ claimed: [], outside: ["both"] });
  expect(project.read("../shared/a")).toContain("any other file that your task needs");

  // Without the first one's change, the file is free for the other.
  const settled = await project.json("drop", status.run, "a", "both", "b", "secrets", ".github");
  expect(settled.state).toBe("done");
  expect(settled.nodes.map(({ claimed }) => claimed)).toEqual([["free"], ["both"]]);
  expect(project.git("show", `${settled.branch}:both`)).toBe("b");
});

test("unattended, a run formats, repairs and passes gates, and stops before landing", async () => {
  const project = scratch();
  const worker = script(
    when("a", `grep -q "a is wrong" "$SHARED/a" && echo a > a || echo wrong > a`),
    when("b", "echo UNTIDY > b; touch extra"),
  );
  const plan = project.plan({ a: ["a"], b: after("a", "b"), c: after("b", "c") });
  const check = `! grep -qs UNTIDY b && if grep -qs wrong a; then echo a is wrong; exit 1; fi`;
  const fix = "for f in b README.md; do [ ! -f $f ] || echo tidy > $f; done";
  // In a file, so that the first brief does not already hold the check's words.
  project.write({ "../check.sh": check });
  const flags = ["--mode", "unattended", "--check", `sh ${project.root}/check.sh`, "--fix", fix];
  const status = await project.start(plan, worker, ...flags);

  expect(status).toMatchObject({ state: "done", checked: true });
  expect(status.nodes.map(({ attempts }) => attempts)).toEqual([2, 1, 1]);
  expect(project.git("show", `${status.branch}:b`)).toBe("tidy");
  expect(project.git("show", `${status.branch}:README.md`)).toBe("# Sample");
  expect(project.git("rev-parse", "main")).toBe(status.base);
  const { stdout } = await project.cli("status", status.run);
  expect(stdout).toContain("Nobody has read wave 1 and wave 2");
  expect(stdout).toContain("A failed check went back to a");
  expect(stdout).toContain("b claimed 1 free file: extra");

  expect((await project.json("rewind", status.run, "1")).state).toBe("awaiting-continue");
});

test("a surprise or a missing check keeps a gate for the person", async () => {
  const project = scratch();
  const plan = project.plan({
    a: ["a"],
    b: after("a", "b"),
    c: after("b", "c"),
    d: after("c", "d"),
  });
  const worker = script(when("b", "echo TODO >> b"), when("c", "echo {} > package.json"));
  const stub = await project.start(plan, worker, "--mode", "unattended", "--check", "true");
  expect(stub).toMatchObject({ state: "awaiting-continue", wave: 2 });
  // The unread wave is part of this review.
  expect((await project.cli("status", stub.run)).stdout).toContain("Nobody has read wave 1");

  const manifest = await project.cli("continue", stub.run);
  expect(manifest.stdout).toContain("awaiting-continue, wave 3");
  expect(manifest.stdout).toContain("c claimed 1 file that can change how it is judged");
  expect(manifest.stdout).not.toContain("Nobody has read");

  const unchecked = await project.start(plan, WRITE_OWNED, "--auto", "--fix", "no-such-formatter");
  expect(unchecked).toMatchObject({ state: "awaiting-continue", wave: 1 });
  expect((await project.cli("status", unchecked.run)).stdout).toContain("A formatter failed");
});

test("repairs end with their number", async () => {
  const project = scratch();
  const flags = ["--repairs", "1", "--check", "test ! -f a"];
  const status = await project.start(project.plan({ a: ["a"] }), WRITE_OWNED, ...flags);
  expect(status).toMatchObject({ state: "blocked", blame: { nodes: ["a"] } });
  expect(nodeOf(status, "a").attempts).toBe(2);
});

test("policies are part of the hash only when on, and a covered stray is no warning", async () => {
  const project = scratch({ "a.py": "", "test_a.py": "" });
  const plan = project.plan({ a: ["a.py"] });
  const run = (...flags) => project.json("run", plan, "--command", "true", "--fresh", ...flags);
  const claim = ["--claim", "tests"];
  const variants = [[], claim, [...claim, "--protect", "test_*"]];
  const rehearsals = await Promise.all(variants.map((flags) => run("--dry-run", ...flags)));
  const warns = ({ findings }) => findings.some(({ code }) => code === "TEST-UNOWNED");
  expect(rehearsals.map(warns)).toEqual([true, false, true]);

  const allOff = "--claim=off --repairs=0 --ask-minutes=0 --no-auto --no-wait-for-limit".split(" ");
  const hashes = [];
  for (const flags of [...variants, ["--mode=unattended", ...allOff]]) {
    const status = await run(...flags);
    hashes.push(status.hash);
    // Or its flags would carry over to the next.
    await project.json("reject", status.run);
  }
  expect(hashes.map((hash) => hashes.indexOf(hash))).toEqual([0, 1, 2, 0]);
});

test("a worker that owns the whole repository does not own what is protected", async () => {
  const project = scratch({ "tasks.md": "# Tasks\n\n- [ ] Tidy everything up\n" });
  const worker = "mkdir -p db; touch db/schema.lock other";
  const status = await project.start("tasks.md", worker, "--claim", "free", "--protect", "*.lock");
  expect(status.nodes).toMatchObject([{ outside: ["db/schema.lock"], claimed: [] }]);
});
