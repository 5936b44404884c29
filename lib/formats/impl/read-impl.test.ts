import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { readPlan, type ReadOptions } from "../read-plan";

const row = (agent: string, file: string, more = {}) => ({ file, agent, wave: 1, ...more });
const agent = (id: string, files: string[], more = {}) => ({ id, task: "Do it.", files, ...more });
const wave = (...agents: object[]) => [{ number: 1, agents }];

const SHOP = {
  title: "Shop",
  feature_slug: "shop",
  verdict: "SUITABLE",
  file_ownership: [row("A", "api/cart.go"), row("B", "web/cart.ts")],
  waves: wave(agent("A", ["api/cart.go"]), agent("B", ["web/cart.ts"])),
};

function read(changes: object, options?: ReadOptions) {
  const { plan, findings } = readPlan(stringify({ ...SHOP, ...changes }), options);
  const node = (id: string) => plan!.nodes.find((other) => other.id === id)!;
  const owns = (id: string) => node(id).owns.map(({ repo, path }) => `${repo}:${path}`);
  return {
    plan: plan!,
    node,
    owns,
    codes: findings.map(({ severity, code }) => `${severity} ${code}`),
  };
}

const inRepos = (a?: string, b?: string) => ({
  file_ownership: [row("A", "api/cart.go", { repo: a }), row("B", "web/cart.ts", { repo: b })],
});

describe("ownership", () => {
  it("joins an agent's list with the table, and finds the overlap that makes", () => {
    const { owns, codes } = read({
      waves: wave(agent("A", ["api/cart.go"]), agent("B", ["web/cart.ts", "./api/cart.go"])),
    });
    expect(owns("B")).toEqual([".:web/cart.ts", ".:api/cart.go"]);
    expect(codes).toEqual(["error OVERLAP", "warning OWNERSHIP-MISMATCH"]);
  });

  it("is per repository", () => {
    const { plan, codes } = read({
      file_ownership: [row("A", "x", { repo: "api" }), row("B", "x", { repo: "web" })],
      waves: wave(agent("A", ["x"]), agent("B", ["x"])),
    });
    expect([plan.repos, codes]).toEqual([["api", "web"], []]);
  });

  it("knows the current repository by its folder, or as the only one", () => {
    expect(read(inRepos("api", "web"), { currentRepo: "web" }).plan).toMatchObject({
      repos: ["api"],
      currentRepoName: "web",
    });
    expect(read(inRepos("api", "api"), { currentRepo: "other" }).owns("A")).toEqual([
      ".:api/cart.go",
    ]);
    expect(read(inRepos(undefined, "web")).plan.repos).toEqual(["web"]);
  });

  it("gives scaffolds and wave-0 rows to the scaffold step", () => {
    const { node, owns, codes } = read({
      file_ownership: [...SHOP.file_ownership, row("S", "types.go", { wave: 0 })],
      scaffolds: [{ file: "api/cart.go", contents: "package api" }],
      waves: wave(
        agent("A", ["api/cart.go"], { dependencies: ["S"] }),
        agent("B", ["web/cart.ts"]),
      ),
    });
    expect(owns("@scaffold")).toEqual([".:types.go", ".:api/cart.go"]);
    expect([node("A").deps, codes]).toEqual([["@merge-0", "@scaffold"], []]);
  });
});

describe("findings", () => {
  const a = agent("A", ["api/cart.go"]);
  const b = (dependency: string) => agent("B", ["web/cart.ts"], { dependencies: [dependency] });
  it.each([
    [{ waves: wave(a, b("A")) }, "warning DEPENDS-SAME-WAVE"],
    [{ waves: wave(a, b("A:api/cart.go")) }, "warning DEPENDS-SAME-WAVE"],
    [{ waves: wave(a, b("Z")) }, "error DEPENDS-UNKNOWN"],
    [{ waves: [...wave(b("A")), { number: 2, agents: [a] }] }, "error DEPENDS-CYCLE"],
    [{ waves: wave(a, b("A"), agent("C", [])) }, "warning NO-FILES"],
    [{ waves: wave(a) }, "warning OWNER-UNKNOWN"],
    [{ verdict: "NOT_SUITABLE", waves: null }, "error NOT-SUITABLE"],
    [{ verdict: "maybe" }, "error SCHEMA"],
    [{ known_issues: "none" }, "warning SCHEMA"],
  ])("%j", (changes, code) => expect(read(changes).codes).toContain(code));
});

describe("checks", () => {
  it("come from the gates in phase order, or else from the two commands", () => {
    const commands = { test_command: "make test", lint_command: "make lint" };
    const gates = [
      { type: "test", command: "t" },
      { type: "test", command: "f", phase: "PRE_VALIDATION", fix: true },
    ];
    expect(read(commands).plan.checks.map(({ command }) => command)).toEqual([
      "make lint",
      "make test",
    ]);
    expect(read({ ...commands, quality_gates: { gates } }).plan.checks).toMatchObject([
      { id: "test", command: "f", fix: true },
      { id: "test-2", command: "t", required: true },
    ]);
  });

  it.each([
    ["cd /Users/me/code/shop && make", {}, "make"],
    ["cd '/Users/me/my code/shop/' && make", {}, "make"],
    ["cd /home/me/shop/web && make", {}, 'cd "$WAVEGATE_TREE_0/web" && make'],
    ["cd ~/code/web && make", {}, "make"],
    [
      "make && (cd /srv/shop/docs; make)",
      { repository: "/srv/shop" },
      'make && (cd "$WAVEGATE_TREE_0/docs"; make)',
    ],
    ["make -C /srv/shop/docs", { repository: "/srv/shop" }, 'make -C "$WAVEGATE_TREE_0"/docs'],
    ["cd /x/front/app && make", inRepos("back", "front"), 'cd "$WAVEGATE_TREE_2/app" && make'],
    ["cd /x/front && make", inRepos("back", "back"), 'cd "$WAVEGATE_TREE_1" && make'],
  ])("points %s at the merged tree", (original, changes, command) => {
    expect(read({ ...changes, test_command: original }).plan.checks).toMatchObject([
      { command, original },
    ]);
  });

  it("remembers the author's folder for the briefs", () => {
    expect(read({ test_command: "cd /home/me/shop/web && make" }).plan.authorFolders).toEqual([
      { folder: "/home/me/shop", repo: "." },
    ]);
  });
});

it("reads the completion mark and a report that is only text", () => {
  const text = `<!-- SAW:COMPLETE 2026-01-02 -->\n${stringify({ ...SHOP, completion_reports: { A: "Done." } })}`;
  const { plan, findings } = readPlan(text);
  expect(findings).toEqual([]);
  expect(plan?.dossier.history).toMatchObject({
    state: "COMPLETE",
    completedOn: "2026-01-02",
    reports: [{ node: "A", notes: "Done." }],
  });
});
