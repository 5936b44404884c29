import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { until } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";
import {
  agent,
  design,
  humanGate,
  lines,
  row,
  script,
  sh,
  shared,
  strict,
  wave,
  worker,
  writer,
} from "./design";

const filesOn = (project, { branch }) =>
  project.git("ls-tree", "-r", "--name-only", branch).split("\n");

/** Kills the runner once the shared folder holds `marker`, and resumes the run. */
async function crashAt(project, run, marker) {
  const { runnerPid } = await project.json("approve", run, "--detach");
  await until(() => existsSync(path.join(project.shared, marker)));
  process.kill(runnerPid, "SIGKILL");
  await until(async () => (await project.json("status", run)).state === "interrupted");
  return project.json("resume", run);
}

const hangsOnce = (marker) =>
  sh(
    `echo ran >> "$SHARED/runs"; [ -e "$SHARED/${marker}" ] || { touch left "$SHARED/${marker}"; sleep 600; }`,
  );

test("only a candidate that passed can win, and an integrator builds on the winner", async () => {
  const project = scratch();
  const swarm = row("best", {
    swarm: 4,
    referee: { model: "opus", agentType: "sample-referee" },
    setup: [sh("touch prepared")],
    acceptance: [sh("touch residue; test -e prepared && ! grep -q 1 out/best")],
  });
  const join = writer("join", ["best"], "integrator", { wave: 1, inputs: ["best"] });
  const command = worker({
    "builder:best": `echo "$WAVEGATE_CANDIDATE" > "$file"; [ "$WAVEGATE_CANDIDATE" != 2 ] || touch stray`,
    "referee:best": `eval "$(grep -o 'git diff.*' "$SHARED/brief-$me")" > "$SHARED/seen"
      echo "$WAVEGATE_MODEL" > "$SHARED/model"; touch scribble
      answer "{\\"winner\\": \\"$(cat "$SHARED/choice")\\"}"`,
    "integrator:*": `cp out/best "$file"`,
  });
  const file = design(project, wave(swarm, join));

  for (const [choice, winner] of [
    [1, 3],
    [4, 4],
  ]) {
    project.write({ "../shared/choice": `best:${choice}` });
    const status = await project.start(file, command);
    expect(status.state, status.reason).toBe("done");
    expect(nodeOf(status, "best").winner).toBe(`best:${winner}`);
    expect(project.git("show", `${status.branch}:out/join`)).toBe(String(winner));
    expect(filesOn(project, status)).toEqual(["README.md", "out/best", "out/join"]);

    const { branch, baseSha } = nodeOf(status, "best").result;
    expect(project.git("rev-parse", `${branch}^`)).toBe(baseSha);
    expect(shared(project, "brief-integrator:join")).toContain(branch);
  }
  expect(shared(project, "seen").match(/^\+\d$/gm)).toEqual(["+3", "+4"]);
  expect(lines(project, "model")).toEqual(["opus"]);
});

test("with no passing candidate no referee is paid, and dispatches are a ceiling", async () => {
  const project = scratch();
  const swarm = row("best", {
    swarm: 2,
    referee: { agentType: "sample-referee" },
    acceptance: [sh("echo not good enough; false")],
  });
  const file = design(project, wave(swarm), { budget: { totalDispatches: 3 } });

  const blocked = await project.start(file, worker());
  expect(blocked.reason).toContain("No candidate passed.");
  expect(lines(project, "starts")).toEqual(["builder:best", "builder:best"]);

  const spent = await project.json("resume", blocked.run);
  expect(spent).toMatchObject({
    state: "over-budget",
    reason: expect.stringMatching(/dispatches/),
  });
  expect(lines(project, "starts")).toHaveLength(3);
  expect(shared(project, "brief-builder:best")).toContain("not good enough");
});

test("a wrong result, a failed acceptance and an off-limits file each block a row", async () => {
  const project = scratch();
  const needsCount = strict({ branch: "string", baseSha: "string", count: "integer" });
  const rows = [
    row("silent", { output_schema: needsCount }),
    row("loose"),
    row("refused", { acceptance: [sh("false")] }),
    row("unready", { setup: [sh("exit 3")] }),
    row("prying", { writeScope: ["vault/**"] }),
  ];
  const command = worker({
    "*:loose": `answer '{"extra": 1}'`,
    "*:prying": "mkdir vault; touch vault/key.pem",
  });
  const status = await project.start(
    design(project, wave(...rows), { offLimits: ["*.pem"] }),
    command,
  );

  expect(status.reason).toMatch(/silent failed: It handed in no result.*'count'/);
  expect(status.reason).toMatch(/loose failed: .* must not have the property 'extra'/);
  expect(status.reason).toMatch(/refused failed: The acceptance .* exited with 1/);
  expect(status.reason).toMatch(/unready failed: The set-up .* exited with 3/);
  expect(nodeOf(status, "prying").outside).toEqual(["vault/key.pem"]);
  expect(lines(project, "starts")).not.toContain("builder:unready");
  expect(status.head).toBe(status.base);
});

test("after the waves come scripts, a smoke test, a review and its fix", async () => {
  const project = scratch();
  project.write({ "README.md": "Not committed.\n" });
  const facts = {
    runtime: "node",
    command: `node -e 'console.log(JSON.stringify({ "words": process.argv.slice(1) }))' {name} {runId} {base} $HOME *`,
  };
  const when = (equals) => ({ when: { node: "review", field: "blocking", equals } });
  const nodes = [
    ...wave(row("build")),
    script("facts", ["merge"], facts, { output_schema: strict({ words: "array" }) }),
    script("changed", ["merge"], {
      runtime: "git",
      command: "git diff --quiet {target} {integration}",
      expectExit: [1],
      parse: "exit-only",
    }),
    agent("smoke", ["facts", "changed"], "smoke", {
      where: "scratch",
      steps: [sh("test -e out/build && test ! -e .git && touch built"), sh('test -e "$SHARED/ok"')],
      output_schema: strict({ passed: "boolean" }),
    }),
    agent("review", ["smoke"], "reviewer", {
      output_schema: strict({ blocking: "boolean", finding: "string" }),
    }),
    writer("fix", ["review"], "fixer", { ...when(true), inputs: ["review"] }),
    writer("praise", ["review"], "fixer", when(false)),
  ];
  const toolchains = { git: { executables: ["git"], version: "git version" } };
  const command = worker({
    "reviewer:*": `eval "$(grep -o 'git diff.*' "$SHARED/brief-$me")" > "$SHARED/reviewed"
      answer '{"blocking": true, "finding": "The door is ajar."}'`,
  });

  const gate = await project.start(design(project, nodes, { toolchains }), command);
  expect(gate).toMatchObject({ state: "awaiting-continue", branch: "integration/sample" });
  expect(nodeOf(gate, "preflight").result).toEqual({
    linkedWorktree: false,
    dirty: true,
    head: gate.base,
  });

  const smoked = await project.json("continue", gate.run);
  expect(smoked.reason).toMatch(/smoke failed: The smoke step .*ok.* exited with 1/);
  expect(nodeOf(smoked, "facts").result.words).toEqual(["sample", "one", gate.head, "$HOME", "*"]);

  project.write({ "../shared/ok": "" });
  const done = await project.json("resume", gate.run);
  expect(done.state, done.reason).toBe("done");
  expect(nodeOf(done, "praise").state).toBe("skipped");
  expect(lines(project, "starts")).toEqual(["builder:build", "reviewer:review", "fixer:fix"]);
  expect(shared(project, "reviewed")).toContain("out/build");
  expect(shared(project, "brief-fixer:fix")).toContain("The door is ajar.");
  expect(filesOn(project, done)).toEqual(["README.md", "out/build", "out/fix"]);
  expect(project.git("rev-parse", "main")).toBe(done.base);
  expect(done.checkoutChanges).toEqual([]);
});

test("a design without waves runs, and a script answers to its exits and its schema", async () => {
  const project = scratch();
  const asks = (equals) => ({ when: { node: "count", field: "n", equals } });
  const nodes = [
    script("count", [], sh('sh "$SHARED/count"'), { output_schema: strict({ n: "integer" }) }),
    humanGate("if-none", ["count"], asks(0)),
    humanGate("if-some", ["count", "if-none"], asks(2)),
    script("generate", ["if-some"], sh("echo made > made.txt"), { writeScope: ["made.txt"] }),
  ];
  const counts = (text) => project.write({ "../shared/count": text });

  counts(`echo '{"n": 2}'; exit 4`);
  const { run, reason } = await project.start(design(project, nodes), "false");
  expect(reason).toContain("exited with 4, not 0");
  counts(`echo '{"n": "2"}'`);
  expect((await project.json("resume", run)).reason).toContain("result/n must be integer");
  counts(`echo counting; echo '{"n": 2}'`);
  expect((await project.json("resume", run)).reason).toContain("did not print one JSON object");
  counts(`echo counting >&2; echo '{"n": 2}'`);
  expect((await project.json("resume", run)).state).toBe("awaiting-continue");

  const done = await project.json("continue", run);
  expect(done.state, done.reason).toBe("done");
  expect(project.git("show", `${done.branch}:made.txt`)).toBe("made");
  expect((await project.cli("logs", run, "count")).stdout).toContain("counting");
});

test("a script that a crash cut short waits for a person", async () => {
  const project = scratch();
  const file = design(project, [script("deploy", [], hangsOnce("begun"))]);
  const resumed = await crashAt(project, await project.propose(file, "false"), "begun");
  expect(resumed.reason).toContain("deploy was cut short");
  expect(lines(project, "runs")).toHaveLength(1);

  expect((await project.json("retry", resumed.run, "deploy")).state).toBe("done");
  expect(lines(project, "runs")).toHaveLength(2);
});

test("a crash during acceptance costs no second worker, and keeps no leftover", async () => {
  const project = scratch();
  const file = design(project, wave(row("build", { acceptance: [hangsOnce("begun")] })));
  const resumed = await crashAt(project, await project.propose(file, worker()), "begun");

  expect(resumed.state, resumed.reason).toBe("done");
  expect(lines(project, "starts")).toEqual(["builder:build"]);
  expect(lines(project, "runs")).toHaveLength(2);
  expect(filesOn(project, resumed)).toEqual(["README.md", "out/build"]);
});

test("a compiled workflow is refused by run, amend and install", async () => {
  const project = scratch();
  const phase = { id: "write", kind: "single-writer", pattern: "one", agentType: "writer" };
  const phases = [{ ...phase, modelTier: "haiku", fanOut: 1, writes: "shared", marker: "m" }];
  project.write({ "../workflow.json": JSON.stringify({ schemaVersion: "2", runId: "r", phases }) });
  const run = await project.propose(design(project, [script("only", [], sh("true"))]), "false");

  for (const args of [["run"], ["amend", run]]) {
    const refusal = await project.json(...args, "../workflow.json");
    expect(refusal).toMatchObject({ exit: 1, error: expect.stringMatching(/compiled workflow/) });
  }
  expect((await project.json("install", "../workflow.json")).error).toContain("not a design/1");
});
