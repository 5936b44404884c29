import { describe, expect, it } from "vitest";
import { readPlan } from "../read-plan";
import { summarise } from "../summarise";

const returns = (...required: string[]) => ({
  type: "object",
  additionalProperties: false,
  required,
});
const node = (id: string, depends_on: string[], more: object) => ({
  id,
  goal: "Do it.",
  depends_on,
  where: "primary",
  writeScope: [],
  output_schema: returns(),
  ...more,
});
const script = (command: string, more = {}) => ({
  runtime: "python",
  command,
  expectExit: [0],
  ...more,
});
const HELPER = "python3 .claude/workflows/shop_state.py";
const row = (id: string, wave: number, after: string) =>
  node(id, [after], {
    kind: "agent",
    wave,
    where: "worktree",
    agentType: "shop-builder",
    writeScope: [`${id}/**`],
    output_schema: returns("branch", "baseSha"),
  });
const merge = (wave: number, rows: string[]) =>
  node(`merge${wave}`, rows, {
    kind: "merge-gate",
    wave,
    script: script(`${HELPER} merge {wave} {stage} {final} {branches} {discard}`),
    output_schema: returns("green", "integrationSha", "targetMoved", "findings", "kept"),
  });
const author = { purpose: "Count.", sample: { args: [], expectExit: [0] } };
const COUNT = "python3 .claude/workflows/shop.steps/count.py";
const NODES = [
  node("pre", [], {
    kind: "script",
    script: script(`${HELPER} preflight`),
    output_schema: returns("linkedWorktree", "dirty", "head"),
  }),
  row("a", 1, "pre"),
  row("b", 1, "pre"),
  merge(1, ["a", "b"]),
  row("c", 2, "merge1"),
  merge(2, ["c"]),
  node("count", ["merge2"], { kind: "script", script: script(COUNT, { author }) }),
];

/** The design with some keys of some nodes replaced, and of its top level under `top`. */
function design({ top, ...changes }: Record<string, object> = {}, added: object[] = []) {
  return {
    schemaVersion: "design/1",
    name: "shop",
    runId: "r1",
    problemRef: "problem.md",
    offLimits: [],
    integration: { branch: "collect", target: "main", preflight: "pre" },
    gates: [{ id: "test", runtime: "node", command: "npm test" }],
    nodes: [...NODES.map((one) => ({ ...one, ...changes[one.id] })), ...added],
    ...top,
  };
}
const read = (file: object, siblings: Record<string, object> = {}) =>
  readPlan(JSON.stringify(file), { sibling: (name) => JSON.stringify(siblings[name]) });
const codes = (file: object) => [...new Set(read(file).findings.map(({ code }) => code))];

describe("a design", () => {
  it("keeps its own layers, and gains a gate after each wave with work behind it", () => {
    const reading = read(design());
    expect(summarise("", reading)).toMatchObject({ findings: [], waves: [["a", "b"], ["c"]] });
    expect(summarise("", reading).layers).toEqual({
      pre: 0,
      a: 1,
      b: 1,
      merge1: 2,
      c: 3,
      merge2: 4,
      count: 5,
    });
    expect(reading.plan?.nodes.filter(({ declared }) => !declared).map(({ id }) => id)).toEqual([
      "@approve",
      "@gate-1",
      "@gate-2",
      "@land",
    ]);
    expect(reading.plan?.nodes.flatMap(({ script }) => script?.builtIn ?? [])).toEqual([
      "preflight",
      "merge",
      "merge",
    ]);
  });

  it("gains no second gate where it has its own", () => {
    const gate = { id: "ask", kind: "human-gate", goal: "Look.", depends_on: ["merge1"] };
    const { plan, findings } = read(design({ c: { depends_on: ["merge1", "ask"] } }, [gate]));
    expect(findings).toEqual([]);
    expect(plan?.nodes.map(({ id }) => id)).not.toContain("@gate-1");
  });

  it("lets an integrator write what it builds on", () => {
    expect(codes(design({ b: { depends_on: ["a"], writeScope: ["a/**"] } }))).toEqual([]);
  });

  const step = (command: string, runtime = "node") => ({ a: { setup: [{ runtime, command }] } });
  const smoke = { kind: "agent", agentType: "tester", role: "smoke", script: undefined };
  it.each<[string, Record<string, object>]>([
    ["AP-NODE-BAD-MODEL", { a: { model: "gpt" } }],
    ["AP-NODE-NO-SCHEMA", { a: { output_schema: undefined } }],
    [
      "AP-SCHEMA-NOT-STRICT",
      { count: { output_schema: { ...returns(), properties: { rawJson: { type: "string" } } } } },
    ],
    ["AP-NODE-NO-SCOPE", { a: { writeScope: [] } }],
    ["AP-INPUT-CONTENT", { a: { inputs: ["a whole sentence"] } }],
    ["AP-SCRIPT-NO-RUNTIME", step("npm ci", "cobol")],
    ["AP-SCRIPT-NO-COMMAND", step("npm ci && npm test")],
    ["AP-SCRIPT-NO-COMMAND", step('node "$(whoami)"')],
    ["AP-SCRIPT-RUNTIME-MISMATCH", step("go test ';'")],
    ["AP-GATE-NOT-PRIMARY", { merge1: { where: "scratch" } }],
    ["AP-SMOKE-NOT-SCRATCH", { count: { ...smoke, skip: "No binary." } }],
    ["AP-SMOKE-UNDECLARED", { count: { ...smoke, where: "scratch" } }],
    ["AP-DEPENDS-UNKNOWN", { c: { depends_on: ["ghost"] } }],
    ["AP-DEPENDS-CYCLE", { pre: { depends_on: ["count"] } }],
    ["AP-HUMAN-GATE-INSIDE", { count: { kind: "human-gate", depends_on: ["merge1"] } }],
    ["AP-GATES-UNDECLARED", { top: { gates: [] } }],
    ["AP-WAVE-NO-GATE", { merge1: { depends_on: ["a"] } }],
    ["AP-WAVE-NO-BASE", { c: { depends_on: ["a"] } }],
    ["AP-WAVE-ORDER", { count: { depends_on: ["merge1"] } }],
    ["AP-WAVE-SCOPE-OVERLAP", { b: { writeScope: ["notes.md"] } }],
    ["AP-SWARM-INCOMPLETE", { a: { swarm: 2 } }],
    ["AP-AGENT-CONFLICT", { a: { tools: [] } }],
    ["AP-AGENT-KEYS-UNAPPLIED", { a: { agentType: "other", tools: ["Read"] } }],
    ["AP-AUTHOR-KIND", { count: { writeScope: ["x"] } }],
    ["AP-AUTHOR-KIND", { top: { gates: [{ id: "g", runtime: "python", command: COUNT }] } }],
    ["AP-AUTHOR-LANG", { count: { script: script("go run .", { runtime: "go", author }) } }],
    ["AP-AUTHOR-COMMAND", { count: { script: script("python3 other.py", { author }) } }],
    [
      "AP-AUTHOR-NO-CONTRACT",
      { count: { script: script(COUNT, { author: { purpose: "Count." } }) } },
    ],
    ["SCHEMA", { count: { script: script(`${COUNT} {wave}`) } }],
    ["SCHEMA", { a: { output_schema: returns("branch") } }],
    ["SCHEMA", { count: { when: { node: "a", field: "ok", equals: null } } }],
    ["UNKNOWN-KEY", { a: { modle: "opus" } }],
  ])("reports %s (%#)", (code, changes) => expect(codes(design(changes))).toEqual([code]));
});

describe("bundles and workflows", () => {
  const workflow = (second = {}) => ({
    schemaVersion: "2",
    runId: "w1",
    phases: [
      { id: "look", kind: "fanout-readonly", fanOut: 3, marker: "seen" },
      { id: "write", kind: "single-writer", requires: ["seen"], ...second },
    ],
  });

  it("draws a workflow, which cannot be run", () => {
    const reading = read(workflow());
    expect(summarise("", reading)).toMatchObject({
      format: "design",
      ok: true,
      layers: { look: 0, write: 1 },
    });
    expect(reading.plan?.viewOnly).toBe(true);
  });

  it.each([
    ["AP-AUTHOR-KIND", { author }],
    ["SCHEMA", { fanOut: 17 }],
    ["AP-DEPENDS-UNKNOWN", { requires: ["ghost"] }],
    ["AP-DEPENDS-CYCLE", { marker: "seen" }],
  ])("reports %s in a workflow", (code, change) => expect(codes(workflow(change))).toEqual([code]));

  it("lays a bundle's records over its design", () => {
    const state = { waves: { 1: { status: "done" } }, gates: { "2:0": { green: false } } };
    const bundle = {
      design: "d.json",
      state,
      preflight: { node: false },
      workflow: workflow({ fanOut: 0 }),
    };
    const { overlay, findings } = read(bundle, { "d.json": design() });
    expect(findings).toMatchObject([{ severity: "warning" }]);
    expect(overlay).toMatchObject({
      toolchains: { node: false },
      workflow: { errors: [expect.any(String)] },
    });
    expect(overlay?.statuses).toEqual({
      a: "done",
      b: "done",
      merge1: "green",
      c: "pending",
      merge2: "red",
      count: "missing",
    });
  });

  it("claims nothing that a bundle does not record", () => {
    expect(read({ design: design() }).overlay).toEqual({ statuses: {}, toolchains: null });
    expect(read({ design: "gone.json" }).findings).toMatchObject([
      { code: "FILE-MISSING", severity: "error" },
    ]);
  });
});
