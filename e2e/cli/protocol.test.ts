import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { nodeOf, scratch } from "../support/scratch";

const agent = (id, task = "Work.", files = [id]) => ({ id, task, files });
const SCAFFOLD = { scaffolds: [{ file_path: "types", contents: "type User" }] };
const contract = (definition) => [{ name: "User", definition, location: "types" }];
const by = (node, command, others = WRITE_OWNED) =>
  `if [ $WAVEGATE_NODE = ${node} ]; then ${command}; else ${others}; fi`;
const attempts = ({ nodes }) => Object.fromEntries(nodes.map((node) => [node.id, node.attempts]));

/** JSON is YAML too. */
function impl(project, waves, rest = {}) {
  const numbered = waves.map((agents, index) => ({ number: index + 1, agents }));
  const document = { title: "T", feature_slug: "t", verdict: "SUITABLE", waves: numbered, ...rest };
  project.write({ "../plan.yaml": JSON.stringify(document) });
  return "../plan.yaml";
}

test("I1: two agents of a wave cannot share a file, in the plan or in the diff", async () => {
  const project = scratch();
  const shared = impl(project, [[agent("A", "x", ["f"]), agent("B", "x", ["./F"])]]);
  expect((await project.json("run", shared, "--command", "true")).error).toContain("OVERLAP");
  const status = await project.start(
    impl(project, [[agent("A"), agent("B")]]),
    "echo $WAVEGATE_NODE > B",
  );
  expect(status).toMatchObject({ state: "blocked", head: status.base });
});

test("I2: scaffolds are committed before wave 1, and are frozen", async () => {
  const project = scratch();
  const plan = impl(project, [[agent("A")]], {
    ...SCAFFOLD,
    interface_contracts: contract("type User = { id }"),
  });
  const status = await project.start(
    plan,
    by("A", 'cat types - > "$SHARED/seen"; echo mine >> types'),
  );
  expect(project.read("../shared/seen")).toMatch(/^@scaffold\n[^]*type User = \{ id \}/);
  expect(nodeOf(status, "A")).toMatchObject({ state: "out-of-scope", outside: ["types"] });
  expect(project.git("show", `${status.branch}:types`)).toBe("@scaffold");
});

test.each([
  ["I2: is not written", "true", "scaffolds"],
  ["I2: does not build", "echo broken > types", "fails its checks"],
  ["I6: comes with source", "touch types A", "does not own: A"],
])("%s: no wave starts on such a scaffold", async (_, scaffolding, reason) => {
  const project = scratch();
  const gates = [{ type: "build", command: "! grep -s broken types", required: true }];
  const plan = impl(project, [[agent("A")]], { ...SCAFFOLD, quality_gates: { gates } });
  const status = await project.start(plan, by("@scaffold", scaffolding));
  expect(status).toMatchObject({ state: "blocked", reason: expect.stringContaining(reason) });
  expect(nodeOf(status, "A").attempts).toBe(0);
});

test("I3: a worker that claims success cannot carry the run past failing checks", async () => {
  const project = scratch();
  const plan = impl(project, [[agent("A")], [agent("B")]], { test_command: "! test -e A" });
  const { run } = await project.start(
    plan,
    `${WRITE_OWNED}; echo '{"status":"complete","verification":"PASS"}' > "$WAVEGATE_RESULT"`,
  );
  expect(await project.json("continue", run)).toMatchObject({ exit: 1, state: "blocked" });
  expect(attempts(await project.json("resume", run))).toEqual({ A: 1, B: 0 });
});

test("I4 and I5: the record comes from git, whatever a worker reports or writes", async () => {
  const project = scratch();
  const lie = JSON.stringify({
    status: "complete",
    commit: "deadbeef",
    files_changed: ["invented"],
  });
  const worker = `${WRITE_OWNED}; echo 'title: forged' > ${project.root}/plan.yaml; echo '${lie}' > "$WAVEGATE_RESULT"`;
  const status = await project.start(impl(project, [[agent("A")]]), worker);
  const { stdout } = await project.cli("export", status.run);
  expect(stdout).toContain(status.head);
  expect(stdout).not.toMatch(/deadbeef|invented|forged/);
});

test("amending a contract that two of four workers use reruns exactly those two", async () => {
  const project = scratch();
  const wave = [
    agent("A", "Return a User."),
    agent("B", "Store each `User`."),
    agent("C", "Add a UserStore."),
    agent("D"),
  ];
  const worker = `cat > "$SHARED/$WAVEGATE_NODE"; echo '{"type":"usage","usd":1}'; ${WRITE_OWNED}`;
  const { run } = await project.start(
    impl(project, [wave], { ...SCAFFOLD, interface_contracts: contract("v1") }),
    worker,
  );

  const revised = impl(project, [wave, [agent("E")]], {
    ...SCAFFOLD,
    interface_contracts: contract("v2"),
  });
  expect((await project.cli("amend", run, revised)).stdout).toContain(
    "Runs again: @scaffold, A, B",
  );
  const status = await project.json("approve", run);
  expect(status).toMatchObject({ state: "awaiting-continue", usd: 8 });
  expect(attempts(status)).toEqual({ "@scaffold": 2, A: 2, B: 2, C: 1, D: 1, E: 0 });
  expect(project.read("../shared/A")).toContain("v2");
  const done = await project.json("continue", run);
  expect(project.git("ls-tree", "--name-only", done.branch)).toBe(
    "A\nB\nC\nD\nE\nREADME.md\ntypes",
  );
});

test.each([
  ["transient", {}, 3],
  ["fixable", {}, 2],
  ["escalate", {}, 1],
  ["transient", { transient: { action: "pause" } }, 1],
])(
  "a %s failure under the reactions %j makes %i attempts",
  async (failure, reactions, expected) => {
    const project = scratch();
    const worker = `echo '{"status":"blocked","failure_type":"${failure}"}' > "$WAVEGATE_RESULT"`;
    const status = await project.start(impl(project, [[agent("A")]], { reactions }), worker);
    expect(status).toMatchObject({ state: "blocked", nodes: [{ attempts: expected }] });
  },
);

const WIRING = {
  wiring: [{ symbol: "serve", defined_in: "A", must_be_called_from: "main", agent: "A", wave: 1 }],
};
const CONNECTED = {
  ...WIRING,
  integration_connectors: [{ file: "main", reason: "Starts things." }],
};

test("a missing wire blocks the wave, and a comment is no wire", async () => {
  const project = scratch({ main: "import { serve } from 'A';\n// serve()\npreserve();\n" });
  const status = await project.start(impl(project, [[agent("A")]], WIRING));
  expect(status).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("main must use serve"),
  });
});

test.each([
  ["closes a gap", "", "echo 'serve()' >> main", "done", "done"],
  ["is confined to the connectors", "", "echo 'serve()' | tee main A", "blocked", "out-of-scope"],
  ["is not started without a gap", "serve()\n", "exit 1", "done", "skipped"],
])("the integration agent %s", async (_, main, integrating, state, own) => {
  const project = scratch({ main });
  const status = await project.start(
    impl(project, [[agent("A")]], CONNECTED),
    by("@integrate-1", integrating),
  );
  expect([status.state, nodeOf(status, "@integrate-1").state]).toEqual([state, own]);
});

test("checks honour phase, fix and required", async () => {
  const project = scratch();
  const gates = [
    { type: "test", command: "! grep -s untidy A", required: true },
    { type: "lint", command: "false", required: false },
    {
      type: "format",
      command: "sed -i s/untidy/tidy/ A; echo >> README.md",
      fix: true,
      phase: "PRE_VALIDATION",
    },
  ];
  const status = await project.start(
    impl(project, [[agent("A")]], { quality_gates: { gates } }),
    "echo untidy > A",
  );
  expect(status.state).toBe("done");
  expect(project.git("show", `${status.branch}:A`)).toBe("tidy");
  expect(project.git("diff", "--name-only", "main", status.branch)).toBe("A");
});

test("several repositories share one gate, and land together or not at all", async () => {
  const [project, library] = [scratch(), scratch()];
  const plan = impl(project, [[agent("A", "Edit /Users/me/library/lib.", [])]], {
    file_ownership: [
      { file: "app", agent: "A", wave: 1 },
      { file: "lib", agent: "A", wave: 1, repo: "library" },
    ],
    quality_gates: {
      gates: [
        {
          type: "test",
          command: 'cd /Users/me/library && ls >> "$SHARED/checked"',
          required: true,
        },
      ],
    },
  });
  expect((await project.json("run", plan, "--command", "true")).error).toContain(
    "--repo library=DIR",
  );

  const status = await project.start(
    plan,
    "cat > app; echo new > ../library/lib",
    "--repo",
    `library=${library.dir}`,
  );
  expect(status.repos.map(({ name }) => name)).toEqual(["repo", "library"]);
  expect(project.read("../shared/checked")).toBe("README.md\nREADME.md\nlib\n");
  expect(project.git("show", `${status.branch}:app`)).toContain("Edit ../library/lib.");

  library.write({ lib: "mine" });
  expect(await project.json("land", status.run)).toMatchObject({ exit: 1, state: "done" });
  expect(existsSync(`${project.dir}/app`)).toBe(false);
  library.git("clean", "--force");
  expect(await project.json("land", status.run)).toMatchObject({ state: "landed" });
  expect([existsSync(`${project.dir}/app`), library.read("lib")]).toEqual([true, "new\n"]);
});
