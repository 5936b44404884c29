import { expect, test } from "vitest";
import { emptyDossier } from "../plan/dossier";
import type { Plan } from "../plan/plan";
import { isGreen, stillToPass, withoutFailures, withResults } from "./evidence";
import { NO_CONTENTS } from "./requirements";

const check = (id, rest = {}) => ({
  ...{ id, command: id, shell: true, repo: ".", required: true, fix: false },
  ...rest,
});
const result = (id, exit = 0) => ({ ...check(id), exit, ms: 1, tail: "" });
const own = (path) => [{ repo: ".", path, syntax: "path" }];
const NODES = [
  { id: "@scaffold", wave: 0, owns: own("types") },
  { id: "a", wave: 1, declared: true, owns: own("a"), acceptance: [{ command: "try a" }] },
];
const WIRE = { repo: ".", symbol: "f", definedIn: "types", calledFrom: "a" };

function known(
  { checks = [check("build"), check("test")], ...settings } = {},
  evidence = new Map(),
) {
  const plan = { checks, nodes: NODES, wiring: [WIRE], dossier: emptyDossier() } as unknown as Plan;
  const proposal = { plan, settings: { setup: [], copy: [], ...settings } };
  return { proposal, evidence, baseline: null };
}

const subject = (rest = {}) => ({
  heads: { ".": "c1" },
  trees: { ".": "t1" },
  contents: NO_CONTENTS,
  goingTo: "landing",
  ...rest,
});
const holding = (wave, commit = "w1") => ({
  wave,
  work: new Map([["a", [{ repo: ".", commit, changes: [] }]]]),
});
const ids = (requirements) => requirements.map(({ id }) => id);
const PASSED = withResults(known(), subject(), [result("build"), result("test")]);

test.each([
  ["waves", { wave: 0, work: new Map() }, ["build", "scaffolds"]],
  ["landing", { wave: 0, work: new Map() }, ["build", "test", "scaffolds"]],
  ["rest-of-wave", holding(1), ["acceptance of a"]],
  ["next-wave", holding(1), ["build", "test", "wiring: a must use f", "acceptance of a"]],
  ["landing", holding(1), ["build", "test", "wiring: a must use f", "acceptance of a"]],
])("trees that go to %s are asked for what they need there", (goingTo, contents, asked) => {
  const standing = stillToPass(known(), subject({ goingTo, contents }));
  expect(ids(standing.missing)).toEqual(asked);
  expect(isGreen(standing)).toBe(false);
});

const BOTH = ["build", "test"];
test.each([
  ["another commit of the same tree", {}, { heads: { ".": "c2" } }, []],
  ["a check that became optional", { checks: [check("test", { required: false })] }, {}, []],
  ["another tree", {}, { heads: { ".": "c2" }, trees: { ".": "t2" } }, BOTH],
  ["a second repository", {}, { heads: { ".": "c1", b: "c" }, trees: { ".": "t1", b: "t" } }, BOTH],
  ["an added check", { checks: [check("build"), check("lint")] }, {}, ["lint"]],
  ["a reworded check", { checks: [check("test", { command: "test -v" })] }, {}, ["test"]],
  ["another set-up", { setup: ["make"] }, {}, BOTH],
  ["another install", { install: ["npm ci"] }, {}, BOTH],
  ["other copied files", { copy: [".env"] }, {}, BOTH],
])("after a pass, %s leaves exactly what it changed to run", (_, terms, trees, missing) => {
  expect(ids(stillToPass(known(terms, PASSED), subject(trees)).missing)).toEqual(missing);
});

test("the newest result counts, and a failure stays open even where it blocks nothing", () => {
  const evidence = withResults(known({}, PASSED), subject(), [result("test", 1)]);
  const standing = (terms, held = evidence) => stillToPass(known(terms, held), subject());
  expect(ids(standing({}).failed)).toEqual(["test"]);
  expect(ids(standing({}, withoutFailures(evidence)).missing)).toEqual(["test"]);
  const optional = standing({ checks: [check("test", { required: false })] });
  expect([isGreen(optional), ids(optional.open)]).toEqual([true, ["test"]]);
});

test("a failed set-up fails, once, every check that it kept from running", () => {
  const run = known({ checks: [check("a", { required: false }), check("b", { required: false })] });
  const evidence = withResults(run, subject(), [result("install"), result("set-up", 2)]);
  const { open, missing, failed } = stillToPass({ ...run, evidence }, subject());
  expect([ids(open), missing, ids(failed)]).toEqual([["a", "b"], [], ["set-up"]]);
});

test("acceptance belongs to the node's own commit, whatever is merged beside it", () => {
  const at = (tree, commit) =>
    subject({ goingTo: "rest-of-wave", trees: { ".": tree }, contents: holding(1, commit) });
  const run = known({}, withResults(known(), at("t1", "w1"), [result("acceptance of a")]));
  expect(stillToPass(run, at("t2", "w1")).missing).toEqual([]);
  expect(ids(stillToPass(run, at("t1", "w2")).missing)).toEqual(["acceptance of a"]);
});
