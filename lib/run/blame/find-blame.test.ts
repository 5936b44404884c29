import { expect, test } from "vitest";
import { REASONLESS, RUNNERS } from "../../../e2e/support/check-output";
import { findBlame } from "./find-blame";
import { describeBlame, sureCulprits } from "./verdict";

const WAVES = Number(process.env.WAVEGATE_BLAME_WAVES ?? 510);
const NAMES = ["store", "api", "ui", "auth", "billing", "search", "mailer", "report"];

function dice(seed) {
  let state = seed * 7919 + 1;
  const int = (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const shuffle = (items) =>
    items
      .map((item) => [int(1e6), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { int, shuffle, hex: () => (0x10000000 + int(1e9)).toString(16) };
}

/** What is wrong with a wave, and how often. `verdict` is what blame must say where nobody is at fault. */
const KINDS = [
  ...Array(4).fill({ name: "fails its own test" }),
  ...Array(2).fill({ name: "breaks an old test" }),
  ...Array(2).fill({ name: "throws under its callers" }),
  { name: "two fail their own tests" },
  { name: "two clash" },
  { name: "fails its own test beside an old failure" },
  { name: "fails its own test beside a flaky one" },
  // The caller may as well have misspelt the name.
  { name: "two disagree on a name", verdict: /cannot-tell/ },
  { name: "flaky", verdict: /flaky|cannot-tell|not-from-wave/ },
  { name: "the database goes down", verdict: /not-from-wave/ },
  { name: "the database comes and goes", verdict: /flaky|cannot-tell|not-from-wave/ },
  { name: "already failing", verdict: /already-failing/ },
];

/** A wave whose faults are known, and a check that can be run on any part of it. */
function makeWave(seed, runners) {
  const random = dice(seed);
  const { int, shuffle } = random;
  const { name: kind, verdict } = KINDS[seed % KINDS.length];
  const usable = Object.entries(runners).filter(
    ([, { compiler }]) => !compiler || !/flaky|database/.test(kind),
  );
  const [runnerName, runner] = usable[int(usable.length)];

  const ids = shuffle(NAMES).slice(0, 3 + int(6));
  const needs = Object.fromEntries(
    ids.map((id, at) => [
      id,
      ids.slice(0, at).filter((_, on) => (at === 1 && on === 0) || !int(3)),
    ]),
  );
  if (int(6) === 0) needs[ids[0]].push(ids[1]);
  const reach = (id) => {
    const found = new Set([id]);
    for (const one of found) needs[one].forEach((next) => found.add(next));
    return [...found];
  };

  const [one, two] = kind === "two disagree on a name" ? ids : shuffle(ids);
  const guilty = verdict ? [] : kind.startsWith("two") ? [one, two] : [one];
  const wrong = { kind: "wrong", expected: int(9), got: 10 + int(9) };
  const flakiness = 10 + int(60);
  const upAgainAt = kind === "the database comes and goes" ? 2 + int(8) : Infinity;

  let runs = 0;
  const faultIn = (id, present) => {
    const absent = reach(id).find((other) => !present.includes(other));
    if (absent) return { kind: "absent", module: absent };
    if (kind === "two disagree on a name")
      return needs[id].includes(one) && { kind: "unexported", module: one };
    if (kind === "throws under its callers")
      return reach(id).includes(one) && { kind: "throws", at: runner.files(one)[0] };
    if (kind.includes("database")) return runs <= upAgainAt && id === one && { kind: "outage" };
    return kind.includes("own test") && guilty.includes(id) && wrong;
  };
  const oldFaults = (present) => ({
    legacy:
      (/breaks an old|clash/.test(kind) && guilty.every((id) => present.includes(id))) ||
      /old failure|already/.test(kind)
        ? wrong
        : null,
    queue:
      kind.includes("flaky") &&
      (int(100) < flakiness / (verdict ? 1 : 10) || (verdict && runs === 1))
        ? { kind: "timeout" }
        : kind.includes("database") && runs <= upAgainAt && { kind: "outage" },
  });
  const attempt = async (present) => {
    runs += 1;
    const faults = [
      ...Object.entries(oldFaults(present)),
      ...present.toSorted().map((id) => [id, faultIn(id, present)]),
    ];
    const all = faults.map(([id, fault]) => ({
      name: `${id}_works`,
      file: runner.files(id)[1],
      fault,
    }));
    const fatal = all.filter(({ fault }) => runner.first?.includes(fault?.kind));
    const tests = fatal.length > 0 ? fatal : all;
    const output = runner.print(runner.ordered ? tests : shuffle(tests), random).join("\n");
    return { passed: !tests.some(({ fault }) => fault), output };
  };

  return {
    label: `wave ${seed} (${runnerName}, ${kind})`,
    kind,
    runnerName,
    guilty,
    verdict,
    ids,
    attempt,
    suspects: shuffle(ids).map((id) => ({
      id,
      changed: runner.files(id),
      owned: runner.files(id),
    })),
    passedBefore: !/old failure|already/.test(kind),
    refersTo: async (id, other) => needs[id].includes(other),
  };
}

async function blame(wave) {
  return findBlame({ ...wave, output: (await wave.attempt(wave.ids)).output });
}

test.each([
  ["seven runners", RUNNERS, WAVES, 0.9],
  ["a check that gives no reasons", { REASONLESS }, WAVES / 5, 0.25],
])("workers that build on each other, under %s", async (_, runners, waves, share) => {
  const innocent = [];
  const missed = {};
  const runs = [];
  let withCulprit = 0;
  let found = 0;
  for (let seed = 0; seed < waves; seed++) {
    const wave = makeWave(seed, runners);
    const result = await blame(wave);
    runs.push(result.runs);
    if (result.nodes.some((id) => !wave.guilty.includes(id)))
      innocent.push(`${wave.label}: ${JSON.stringify(result)} for ${wave.guilty}`);
    if (wave.verdict) expect.soft(result.verdict, wave.label).toMatch(wave.verdict);
    else if (++withCulprit && result.nodes.length > 0) found += 1;
    else missed[wave.runnerName] = (missed[wave.runnerName] ?? 0) + 1;
  }
  const median = runs.sort((a, b) => a - b)[waves >> 1];
  console.info({
    innocent: innocent.length,
    withCulprit,
    found,
    missed,
    median,
    most: runs.at(-1),
  });
  expect(innocent).toEqual([]);
  expect(found / withCulprit).toBeGreaterThanOrEqual(share);
});

/** A wave of a, b and c under a check that prints nothing, or always the same. */
function silent(fails, output = "") {
  const suspects = [..."abc"].map((id) => ({ id, changed: [id], owned: [id] }));
  const attempt = async (present) => ({ passed: !fails(present), output });
  return findBlame({
    suspects,
    attempt,
    output,
    passedBefore: true,
    refersTo: async () => false,
  });
}

test.each([...[2, 3, 4, 5].map((period) => [period, "Error: timed out"]), [2, ""], [4, ""]])(
  "a check that fails in a cycle of %i runs, printing %j, names nobody",
  async (period, output) => {
    for (let pattern = 1; pattern < 2 ** period - 1; pattern++) {
      let run = 0;
      expect((await silent(() => (pattern >> (run++ % period)) & 1, output)).nodes).toEqual([]);
    }
  },
);

test.each([..."abcdefgh"])("%s is named among eight in at most six runs", async (culprit) => {
  const suspects = [..."abcdefgh"].map((id) => ({ id, changed: [`src/${id}.js`], owned: [] }));
  for (const output of ["", `SyntaxError in src/${culprit}.js:1`]) {
    const attempt = async (present) => ({
      passed: !present.includes(culprit),
      output: present.includes(culprit) ? output : "",
    });
    const result = await findBlame({
      suspects,
      attempt,
      output,
      passedBefore: true,
      refersTo: async () => false,
    });
    expect(result.nodes).toEqual([culprit]);
    expect(result.runs).toBeLessThanOrEqual(6);
  }
});

test.each([
  ["culprit", (present) => present.length === 0],
  ["not-from-wave", () => false],
])("a wave of one change is settled in six runs: %s", async (verdict, passes) => {
  const output = "Error: expected 2, received 3";
  const result = await findBlame({
    suspects: [{ id: "a", changed: ["a.js"], owned: [] }],
    attempt: async (present) => ({
      passed: passes(present),
      output: passes(present) ? "" : output,
    }),
    output,
    passedBefore: true,
    refersTo: async () => false,
  });
  expect(result.verdict).toBe(verdict);
  expect(result.runs).toBeLessThanOrEqual(6);
});

test("of two silent failures, one may be for want of the other's work", async () => {
  const result = await silent((has) => has.includes("a") || has.includes("b"));
  expect(describeBlame(result)).toContain("cannot tell");
});

test("only a lone culprit is sure", async () => {
  expect(sureCulprits(await silent((has) => has.includes("b")))).toEqual(["b"]);
  const pair = await silent((has) => has.includes("a") && has.includes("c"));
  expect([pair.nodes, sureCulprits(pair)]).toEqual([["a", "c"], []]);
  expect(sureCulprits({ check: "old", nodes: ["a"], runs: 2 })).toEqual([]);
});
