import fc from "fast-check";
import { expect, test } from "vitest";
import { wavesOf } from "../../plan/waves";
import { readPlan } from "../read-plan";
import { valueOf } from "./apply-change";
import { applyEdits, type PlanEdit } from "./plan-edit";
import { printDocument, printJson } from "./print";
import { reconcile } from "./reconcile";

const PLAN = `# Top.
title: 'Login'
feature_slug: login
verdict: SUITABLE
ours:   {odd:   spacing}
interface_contracts:
  - name: User
    definition: | # Frozen.
      type User = {}

file_ownership:
  - { file: a.ts, agent: A, wave: 1 } # First.
  - { file: b.ts, agent: A, wave: 1 }
waves:
  - number: 1
    agents:
      - id: A
        task: Old. # Short.
        files: [a.ts, b.ts]
  # Later.
  - number: 2
    agents:
      - id: B
        files:
          - c.ts # Its own.
`;

const move: PlanEdit = { kind: "move", file: { repo: ".", path: "a.ts" }, from: "A", to: "B" };

test("edits change their own lines and no others", () => {
  const edited = applyEdits(PLAN, [
    { kind: "brief", node: "A", text: "New.\nLonger.\n" },
    { kind: "contract", index: 0, field: "definition", text: "type User = { id: string }\n" },
    move,
  ]);
  expect(edited).toBe(
    PLAN.replace("Old. # Short.", "| # Short.\n          New.\n          Longer.")
      .replace("User = {}", "User = { id: string }")
      .replace("a.ts, agent: A, wave: 1", "a.ts, agent: B, wave: 2")
      .replace("[a.ts, b.ts]", "[b.ts]")
      .replace("# Its own.", "# Its own.\n          - a.ts"),
  );
});

test("line endings are kept, and JSON stays JSON", () => {
  const windows = (text: string): string => text.replaceAll("\n", "\r\n");
  expect(applyEdits(windows(PLAN), [move])).toBe(windows(applyEdits(PLAN, [move])));

  const tasks = (a: string[], b: string[]) => ({
    sprint_name: "s",
    tasks: [
      { name: "A", files: a },
      { name: "B", files: b },
    ],
  });
  const moved = applyEdits(printJson(tasks(["a.ts"], ["c.ts"])), [move]);
  expect(moved).toBe(printJson(tasks([], ["c.ts", "a.ts"])));
});

test("an edit does not reach another place through an alias", () => {
  const aliased = `${PLAN.replace("task: Old.", "task: &same Old.")}        task: *same\n`;
  const edited = applyEdits(aliased, [{ kind: "brief", node: "A", text: "New." }]);
  expect(valueOf(edited)).toMatchObject({
    waves: [{ agents: [{ task: "New." }] }, { agents: [{ task: "Old." }] }],
  });
  expect(edited).toContain("# Later.");
});

test("any text can be typed into a brief", () => {
  const piece = fc.constantFrom(..."\n \t#:-|>\"'a1&*[{\\".split(""), "null", "\n\n", "<<<<<<< ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), fc.constantFrom(0, 1), (pieces, wave) => {
      const text = pieces.join("");
      const edited = applyEdits(PLAN, [{ kind: "brief", node: "AB".charAt(wave), text }]);
      expect(valueOf(edited)).toHaveProperty(["waves", wave, "agents", 0, "task"], text);
      expect(edited).toContain("# Later.");
    }),
    { numRuns: 150 },
  );
});

test("text of nothing but white space reads back as it was written", () => {
  const space = ["", " ", "\t", "\n", " \n".repeat(30)];
  for (const text of space.flatMap((a) => space.flatMap((b) => space.map((c) => a + b + c)))) {
    const edited = applyEdits(PLAN, [{ kind: "brief", node: "A", text }]);
    expect(valueOf(edited)).toHaveProperty(["waves", 0, "agents", 0, "task"], text);
    expect(valueOf(printDocument({ text, list: [text] }))).toEqual({ text, list: [text] });
  }
});

test("any document can be turned into any other", () => {
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b\nc\n", "", 1, true),
      tie("list"),
      tie("map"),
    ),
    list: fc.array(tie("value"), { maxLength: 4 }),
    map: fc.dictionary(fc.constantFrom("x", "y", "z"), tie("value"), {
      minKeys: 1,
      noNullPrototype: true,
    }),
  }));
  fc.assert(
    fc.property(map, map, (before, after) => {
      expect(valueOf(reconcile(printDocument(before), after))).toEqual(after);
      expect(JSON.parse(reconcile(printJson(before), after))).toEqual(after);
    }),
    { numRuns: 80 },
  );
});

test.each([
  ["an IMPL document", PLAN, 2, [["A"], ["B", "N"]]],
  ["an IMPL document", PLAN, 3, [["A"], ["B"], ["N"]]],
  ["a sprint contract", "sprint_name: s\ntasks:\n  - { name: A, files: [a] }\n", 1, [["A", "N"]]],
  ["a sprint contract", "sprint_name: s\ntasks:\n  - { name: A, files: [a] }\n", 2, [["A"], ["N"]]],
])("an agent added to %s lands in the wave that was asked for", (_, text, wave, waves) => {
  const edit: PlanEdit = { kind: "agent", id: "N", wave, task: "New.", files: ["n.ts", "m.ts"] };
  const { plan, findings } = readPlan(applyEdits(text, [edit]));
  expect(plan && wavesOf(plan)).toEqual(waves);
  expect(findings.filter(({ node }) => node === "N")).toEqual([]);
});
