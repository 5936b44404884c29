// Valid plans that use most of what each format offers.

const CONTRACT = {
  sprint_name: "shop",
  tasks: [
    { name: "model", files: ["src/model/", "schema.sql"], task: "Model it.", model: "opus" },
    { name: "api", files: ["src/api/**/*.ts"], deps: ["model"] },
    { name: "page", files: ["web/{cart,list}.tsx", "schema.sql"], deps: ["model"] },
  ],
  budget: { max_workers: 2, max_calls_per_worker: 30, max_waves: 4 },
  acceptance: ["A cart can be filled."],
  checks: ["npm test"],
};

const IMPL = {
  title: "Shop",
  feature_slug: "shop",
  verdict: "SUITABLE",
  test_command: "go test ./...",
  file_ownership: [
    { file: "api/cart.go", agent: "A", wave: 1, action: "new", repo: "api" },
    { file: "web/", agent: "B", wave: 1, action: "modify", repo: "web" },
    { file: "main.go", agent: "C", wave: 2, depends_on: ["A"], repo: "api" },
  ],
  interface_contracts: [{ name: "Cart", definition: "type Cart struct{}", location: "types.go" }],
  scaffolds: [{ file_path: "types.go", contents: "package shop\n", repo: "api" }],
  waves: [
    {
      number: 1,
      agents: [
        { id: "A", task: "Write `api/cart.go`.", files: ["api/cart.go"], model: "opus" },
        { id: "B", task: "Draw it.", files: ["web/"] },
      ],
    },
    { number: 2, agents: [{ id: "C", task: "Wire it.", files: ["main.go"], dependencies: ["A"] }] },
  ],
  quality_gates: {
    gates: [
      { type: "format", command: "gofmt -w .", fix: true, phase: "PRE_VALIDATION", repo: "api" },
      { type: "test", command: "cd web && npm test", required: false, repo: "web" },
    ],
  },
  wiring: [{ symbol: "NewCart", defined_in: "api/cart.go", must_be_called_from: "main.go" }],
  integration_connectors: [{ file: "main.go", reason: "It starts the shop.", repo: "api" }],
  reactions: { transient: { action: "retry", max_attempts: 2 } },
  pre_mortem: { overall_risk: "low", rows: [{ scenario: "It is slow.", mitigation: "Cache." }] },
  critic_report: { verdict: "PASS", agent_reviews: { A: { verdict: "PASS", issues: ["None."] } } },
  completion_reports: { A: { status: "complete", files_changed: ["api/cart.go"] } },
};

const HELPER = "python3 .claude/workflows/shop_state.py";
const returns = (...required) => ({
  type: "object",
  additionalProperties: false,
  required,
  properties: Object.fromEntries(required.map((key) => [key, { type: "string" }])),
});
const node = (id, kind, depends_on, more) => ({
  ...{ id, kind, depends_on, goal: "Do it.", where: "primary", writeScope: [] },
  output_schema: returns(),
  ...more,
});
const script = (command, more) => ({ runtime: "python", command, expectExit: [0], ...more });
const builder = (id, more) =>
  node(id, "agent", ["pre"], {
    ...{ wave: 1, where: "worktree", agentType: "shop-builder", writeScope: [`${id}/**`] },
    output_schema: returns("branch", "baseSha"),
    ...more,
  });

const DESIGN = {
  schemaVersion: "design/1",
  name: "shop",
  runId: "r1",
  problemRef: "problem.md",
  offLimits: ["vendor/**"],
  budget: { totalDispatches: 20 },
  integration: { branch: "collect", target: "main", preflight: "pre" },
  gates: [{ id: "test", runtime: "node", command: "npm test" }],
  nodes: [
    node("pre", "script", [], {
      script: script(`${HELPER} preflight`),
      output_schema: returns("linkedWorktree", "dirty", "head"),
    }),
    builder("a", { model: "opus", effort: "low", retries: 1, inputs: ["pre"] }),
    builder("b", { acceptance: [{ runtime: "node", command: "npm run lint" }] }),
    node("merge", "merge-gate", ["a", "b"], {
      wave: 1,
      script: script(`${HELPER} merge {wave} {stage} {final} {branches} {discard}`),
      output_schema: returns("green", "integrationSha", "targetMoved", "findings", "kept"),
    }),
    node("count", "script", ["merge"], {
      when: { node: "merge", field: "green", equals: "yes" },
      script: script("python3 .claude/workflows/shop.steps/count.py", {
        author: { purpose: "Count.", sample: { args: [], expectExit: [0] } },
      }),
    }),
    { id: "look", kind: "human-gate", goal: "Look.", depends_on: ["count"] },
  ],
};

const BUNDLE = {
  design: DESIGN,
  workflow: {
    schemaVersion: "2",
    runId: "r1",
    phases: [
      { id: "build", kind: "fanout-blind", fanOut: 2, writes: "worktree", marker: "built" },
      { id: "test", kind: "script", script: { command: "npm test" }, requires: ["built"] },
    ],
  },
  state: { waves: { 1: { status: "done" } }, builders: { a: {} }, approvals: { look: true } },
  preflight: { node: true },
};

export const PLANS = { contract: CONTRACT, "IMPL document": IMPL, design: DESIGN, bundle: BUNDLE };
