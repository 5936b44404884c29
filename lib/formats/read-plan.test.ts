import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readPlan } from "./read-plan";
import { summarise } from "./summarise";

const LOGIN = `sprint_name: login
tasks:
  - name: api
    files: [api/routes.py]
  - name: model
    files: [api/models.py]
    deps:
  - name: ui
    files: [web/login.tsx]
    deps: [api]
budget:
  max_waves: 2
`;
const problems = (text: string) =>
  readPlan(text).findings.map(({ code, line }) => `${code}:${line}`);

describe("a contract", () => {
  it("becomes waves between merges and gates", () => {
    const reading = readPlan(LOGIN);
    expect(reading.plan?.nodes.map(({ id, deps }) => `${id} < ${deps}`)).toEqual([
      "@approve < ",
      "api < @approve",
      "model < @approve",
      "@merge-1 < api,model",
      "@gate-1 < @merge-1",
      "ui < @gate-1,api",
      "@merge-2 < ui",
      "@land < @merge-2",
    ]);
    expect(summarise("p.yaml", reading)).toEqual({
      file: "p.yaml",
      format: "contract",
      ok: true,
      waves: [["api", "model"], ["ui"]],
      owns: { api: ["api/routes.py"], model: ["api/models.py"], ui: ["web/login.tsx"] },
      layers: { api: 0, model: 0, ui: 1 },
      overlaps: [],
      findings: [],
    });
  });

  it("is planned within the budget that overrides its own", () => {
    expect(readPlan(LOGIN, { budget: { maxWorkers: 1 } }).findings).toMatchObject([
      { code: "BUDGET-WAVES", node: "ui" },
    ]);
    expect(readPlan(LOGIN, { budget: { maxWorkers: 1, maxWaves: 3 } }).findings).toEqual([]);
  });

  it.each([
    ["name: model", "name: api", "DUPLICATE-ID:5"],
    ["name: model", "name: '@land'", "SCHEMA:5"],
    ["deps: [api]", "deps: [apy]", "DEPENDS-UNKNOWN:8"],
    ["deps: [api]", "deps: [ui]", "DEPENDS-CYCLE:8"],
    ["web/login.tsx", "../login.tsx", "PATH-OUTSIDE:9"],
    ["[web/login.tsx]", "web/login.tsx", "SCHEMA:9"],
    ["max_waves: 2", "max_wave: 2", "SCHEMA:12"],
    ["max_waves: 2", "max_waves:", "SCHEMA:12"],
    ["max_waves: 2", "max_waves: 1", "BUDGET-WAVES:8"],
    ["deps: [api]", "dep: [api]", "UNKNOWN-KEY:10"],
  ])("is still drawn with %s turned into %s", (from, to, problem) => {
    const text = LOGIN.replace(from, to);
    expect(problems(text)).toEqual([problem]);
    expect(readPlan(text).plan?.nodes.filter(({ declared }) => declared)).toHaveLength(3);
  });

  it("suggests the key that was meant", () => {
    expect(readPlan(LOGIN.replace("budget", "budgte")).findings[0]?.message).toContain('"budget"');
  });

  it("keeps names that look like numbers, and follows aliases", () => {
    const text = "sprint_name: 7\ntasks:\n- &one {name: 1.10, files: [a]}\n- {<<: *one, name: 007}";
    expect(summarise("", readPlan(text))).toMatchObject({ ok: true, waves: [["1.10"], ["007"]] });
  });
});

describe("any file", () => {
  it("reads the same with a BOM and CRLF", () => {
    expect(readPlan(`\uFEFF${LOGIN.replaceAll("\n", "\r\n")}`)).toEqual(readPlan(LOGIN));
  });

  it("has lines in JSON too", () => {
    const json = '{"sprint_name": "a\\"[",\n"tasks": [\n{"name": "a", "files": ["b",\n"/c"]}]}';
    expect(problems(json)).toEqual(["PATH-OUTSIDE:4"]);
  });

  it.each([
    [Buffer.from(LOGIN, "utf16le").toString(), "SYNTAX", "UTF-16"],
    [`<<<<<<< HEAD\n${LOGIN}=======\n>>>>>>> other\n`, "SYNTAX", "conflict markers"],
    [`${LOGIN}tasks: []`, "SYNTAX", "twice"],
    ['{"tasks": [], "tasks": []}', "SYNTAX", "twice"],
    ['{\n// why\n"tasks": []}', "SYNTAX", "comments"],
    [`${LOGIN}---\n${LOGIN}`, "SYNTAX", "more than one"],
    [LOGIN.replace("web/login.tsx", "*.tsx"), "SYNTAX", "alias"],
    [LOGIN.replace(": ", ":\u00a0"), "SYNTAX", "no-break space"],
    ['{"tasks": [', "SYNTAX", "not valid"],
    ["", "SCHEMA", "empty"],
    ['{"name": "a-package"}', "SCHEMA", "not a sprint contract"],
  ])("names the cause when it cannot be read (%#)", (text, code, cause) => {
    expect(readPlan(text)).toMatchObject({
      plan: null,
      findings: [{ code, message: expect.stringContaining(cause) }],
    });
  });

  const laughs = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`);
  it.each([
    ["long", `#${"x".repeat(11e6)}`],
    ["deep JSON", "[".repeat(1e5) + "]".repeat(1e5)],
    ["deep YAML", "- ".repeat(1e5)],
    ["aliased", ["k0: &k0 x", ...laughs].join("\n")],
    ["self-containing", "a: &a [*a]"],
    ["crowded", JSON.stringify({ tasks: Array(5_001).fill({}) })],
  ])("is refused when too large: %s", (_, text) => {
    expect(readPlan(text).findings).toMatchObject([{ code: "TOO-LARGE" }]);
  });

  it("meets no bug in a reader, whatever its values", () => {
    const keys = [
      "tasks",
      "waves",
      "file_ownership",
      "nodes",
      "phases",
      "design",
      "state",
      "schemaVersion",
      "verdict",
    ];
    const files = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 3 }));
    const holds = fc.property(files, (file) =>
      readPlan(JSON.stringify(file)).findings.every(({ code }) => code !== "SYNTAX"),
    );
    fc.assert(holds, { seed: 1, numRuns: 500 });
  });
});
