import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { wavesOf } from "../../plan/waves";
import { readPlan } from "../read-plan";
import { Uneditable, valueOf } from "./apply-change";
import { outlineOf } from "./outline";
import { withOwnKeys } from "./own-keys";
import { applyEdits } from "./plan-edit";
import { reconcile } from "./reconcile";

const PLAN = `title: Login
feature_slug: login
verdict: SUITABLE
file_ownership:
  # Row above.
  - { file: a.ts, agent: A, wave: 1, why: legal } # Row beside.
  - { file: b.ts, agent: A, wave: 1 }
  - { file: c.ts, agent: B, wave: 1 }
waves:
  - number: 1
    agents:
      # Ask Legal.
      - id: A # Slow.
        task: First.
        owner: core
        files:
          # Above a.
          - a.ts # Beside a.
          - b.ts
      # Easy.
      - id: B
        task: Second.
        files:
          - c.ts
`;
const file = (path) => ({ repo: ".", path });

test("a file's comments move with it", () => {
  const edited = applyEdits(PLAN, [{ kind: "move", file: file("a.ts"), from: "A", to: "B" }]);
  const lines = "          # Above a.\n          - a.ts # Beside a.\n";
  expect(edited).toBe(PLAN.replace(lines, "").replace("a.ts, agent: A", "a.ts, agent: B") + lines);
});

test("a file that both own ends with one row", () => {
  const shared = PLAN.replaceAll("c.ts", "a.ts");
  const edited = applyEdits(shared, [{ kind: "move", file: file("a.ts"), from: "A", to: "B" }]);
  expect(parse(edited).file_ownership).toEqual([
    { file: "b.ts", agent: "A", wave: 1 },
    { file: "a.ts", agent: "B", wave: 1, why: "legal" },
  ]);
  expect(readPlan(edited).findings.filter(({ code }) => /OVERLAP|MISMATCH/.test(code))).toEqual([]);
});

test("what was said of a removed file stays, under its name", () => {
  const edited = applyEdits(PLAN, [{ kind: "remove", file: file("a.ts"), from: "A" }]);
  expect(JSON.stringify(parse(edited))).not.toContain("a.ts");
  expect(edited).toContain(
    '# On a.ts, which was removed:\n# Row above.\n# Row beside.\n# why: "legal"\nfile_ownership:',
  );
  expect(edited).toMatch(/removed:\n +# Above a.\n +# Beside a.\n +files:/);
});

test("an agent takes its comments, keys and rows to another wave", () => {
  const edited = applyEdits(PLAN, [{ kind: "wave", node: "A", wave: 2 }]);
  const [agent] = / +# Ask Legal[^]*- b.ts\n/.exec(PLAN);
  expect(edited).toBe(
    `${PLAN.replace(agent, "").replaceAll("A, wave: 1", "A, wave: 2")}  - number: 2\n    agents:\n${agent}`,
  );
  expect(
    wavesOf(readPlan(applyEdits(edited, [{ kind: "wave", node: "A", wave: 1 }])).plan),
  ).toEqual([["B", "A"]]);
});

test("a contract's task moves by what it waits for", () => {
  const text = "sprint_name: s\ntasks:\n  - { name: A, files: [a] }\n  - { name: B, files: [b] }\n";
  const move = (from, node, wave) => applyEdits(from, [{ kind: "wave", node, wave }]);
  const later = move(text, "A", 2);
  expect(wavesOf(readPlan(later).plan)).toEqual([["B"], ["A"]]);
  expect(wavesOf(readPlan(move(later, "A", 1)).plan)).toEqual([["A", "B"]]);
  expect(() => move(later, "B", 3)).toThrow("no task that B could wait for");
});

test.each([
  ["reordered", (a, b) => [{ number: 1, agents: [b, a] }]],
  ["after a new agent", (a, b) => [{ number: 1, agents: [{ id: "N", task: "New." }, a, b] }]],
  ["in another wave", (a, b) => [b, a].map((one, at) => ({ number: at + 1, agents: [one] }))],
])("a revision keeps comments and own keys with an agent that is reworded and %s", (_, wavesOf) => {
  const before = parse(PLAN);
  const [{ owner, ...a }, b] = before.waves[0].agents;
  const file_ownership = before.file_ownership.map(({ why, ...row }) => row).reverse();
  const waves = wavesOf({ ...a, task: "Changed." }, { ...b, task: "Too." });
  const revised = reconcile(PLAN, withOwnKeys(before, { ...before, file_ownership, waves }));

  expect(revised).toMatch(/# Ask Legal.\n +- id: A # Slow.\n/);
  expect(revised).toMatch(/# Easy.\n +- id: B\n/);
  expect(revised).toMatch(/# Row above.\n.*a\.ts.*# Row beside./);
  const agents = parse(revised).waves.flatMap(({ agents }) => agents);
  expect(agents.filter(({ owner }) => owner)).toMatchObject([{ id: "A", owner }]);
  expect(parse(revised).file_ownership.filter(({ why }) => why)).toMatchObject([{ file: "a.ts" }]);
});

/** A plan with an own key on every map and comments wherever `marks` says, each unlike any other. */
function decorated({ isContract, flow, windows, marks }) {
  let count = 0;
  const own = () => ({ [`key${count}`]: `own-${count++}-value` });
  const owned = [["a.ts", "b.ts"], ["c.ts"], ["a.ts", "d.ts"]];
  const agents = owned.map((files, at) => ({
    [isContract ? "name" : "id"]: "ABC"[at],
    task: at ? "One\nmore.\n" : "Do it.",
    files,
    ...own(),
  }));
  const plan = isContract
    ? { sprint_name: "s", tasks: agents, ...own() }
    : {
        ...{ title: "T", feature_slug: "t", verdict: "SUITABLE", ...own() },
        interface_contracts: [{ name: "U", definition: "type U = {}\n", ...own() }],
        scaffolds: [{ file_path: "u.ts", contents: "u", ...own() }],
        file_ownership: owned.flatMap((files, at) =>
          files.map((file) => ({ file, agent: "ABC"[at], wave: at < 2 ? 1 : 2, ...own() })),
        ),
        waves: [
          { number: 1, agents: agents.slice(0, 2), ...own() },
          { number: 2, agents: agents.slice(2) },
        ],
      };
  const lines = stringify(plan, flow ? { collectionStyle: "flow", lineWidth: 30 } : {})
    .trimEnd()
    .split("\n");
  for (const [where, kind] of marks) {
    const at = where % lines.length;
    const [line, comment] = [lines[at], `# own-${count++}-comment`];
    const indent = /^ */.exec(line)[0];
    lines[at] = [
      `${indent}${comment}\n${line}`,
      `${line} ${comment}`,
      `${line}\n${indent}${comment}`,
    ][kind];
    // Inside a block of text it would be part of the value.
    if (JSON.stringify(valueOf(lines.join("\n") + "\n")) !== JSON.stringify(plan)) lines[at] = line;
  }
  return `${lines.join("\n")}\n`.replaceAll("\n", windows ? "\r\n" : "\n");
}

function editOf(text, [kind, a, b], step) {
  const { agents, contracts } = outlineOf(readPlan(text).plan);
  const { id, files } = agents[a % agents.length];
  const owned = { file: files[b % files.length] ?? file("none.ts"), from: id };
  const edits = [
    { kind: "move", ...owned, to: agents[b % agents.length].id },
    { kind: "remove", ...owned },
    { kind: "wave", node: id, wave: (b % 3) + 1 },
    { kind: "brief", node: id, text: b % 2 ? "Short." : "Two\nlines # here.\n" },
    { kind: "agent", id: `N${step}`, wave: (b % 3) + 1, task: "New.", files: [`n${step}.ts`] },
    ...contracts.flatMap(() => [
      { kind: "contract", index: 0, field: "definition", text: "type U = 1" },
      { kind: "scaffold", index: 0, text: "a\nb\n" },
    ]),
  ];
  return edits[kind % edits.length];
}

test("no editor action loses a comment or an unknown key", () => {
  const small = fc.nat(99);
  const plans = fc.record({
    isContract: fc.boolean(),
    flow: fc.boolean(),
    windows: fc.boolean(),
    marks: fc.array(fc.tuple(small, fc.nat(2)), { minLength: 8, maxLength: 16 }),
  });
  const marksIn = (text) => [...new Set(text.match(/own-\d+-\w+/g))].sort();
  const commentsIn = (text) => (text.match(/# own-\d+-comment/g) ?? []).sort();
  fc.assert(
    fc.property(
      plans,
      fc.array(fc.tuple(small, small, small), { minLength: 1, maxLength: 4 }),
      (plan, steps) => {
        let text = decorated(plan);
        for (const [step, choice] of steps.entries()) {
          const edit = editOf(text, choice, step);
          const before = text;
          try {
            text = applyEdits(before, [edit]);
          } catch (error) {
            if (!(error instanceof Uneditable && plan.isContract && edit.kind === "wave"))
              throw error;
          }
          expect(marksIn(text)).toEqual(marksIn(before));
          expect(commentsIn(text)).toEqual(commentsIn(before));
          // Only a row that goes turns its keys into a comment.
          const rows = (text) => parse(text).file_ownership?.length ?? 0;
          const keys = (text) => marksIn(JSON.stringify(parse(text)));
          if (rows(text) >= rows(before)) expect(keys(text)).toEqual(keys(before));
        }
      },
    ),
    { numRuns: 60, seed: 7 },
  );
});
