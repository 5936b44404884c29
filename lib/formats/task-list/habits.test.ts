// Lists as people, agents and formatters really write them.
import { describe, expect, test } from "vitest";
import { mayWrite } from "../../plan/scope";
import { readPlan } from "../read-plan";
import { summarise } from "../summarise";
import { joinPhase } from "./gsd";
import { pathsInEntry, pathsInProse } from "./paths";
import { tickBoxes } from "./tick";

const read = (text) => summarise("tasks.md", readPlan(text, { path: "tasks.md" }));
const lines = (...parts) => `${parts.join("\n")}\n`;

describe("check boxes", () => {
  test.each([
    ["- [ ]\\* 2.2 Save", "2.2"],
    ["- [ ] *2.2 Save", "2.2"],
    ["- [ ]**T001** Save", "T001"],
    ["- [ ] [T001] [P] Save", "T001"],
    ["- [ ][P] T001 Save", "T001"],
    ["- [ ] T001[P][US1] Save", "T001"],
    ["- [ ] T001 \\[P\\] Save", "T001"],
    ["- [ ] 🔴 T010a: Save", "T010a"],
    ["* [  ] **Task 1.2:** Save", "1.2"],
    ["+ [\u00a0] Task 3 Save", "3"],
    ["1. [!] A1.2 Save", "A1.2"],
    ["-\u00a0[ ]\u00a0T001\u00a0Save", "T001"],
    ["> - [ ] Save", "task-1"],
  ])("%s is read and ticked", (text, id) => {
    const { tasks, findings } = read(text);
    expect([tasks, findings]).toMatchObject([[{ id, title: "Save", done: false }], []]);
    const ticked = Buffer.from(tickBoxes(Buffer.from(text), tasks)).toString();
    expect(ticked).toBe(text.replace(/\[.*?\]/, "[x]"));
    expect(read(ticked).tasks).toMatchObject([{ id, done: true }]);
  });

  test("a tick may be a sign, and a link is no box", () => {
    const { tasks } = read(lines("- [✅] a", "- [ x] b", "- [x](https://example.test)"));
    expect(tasks.map(({ done }) => done)).toEqual([true, true]);
  });

  test.each([
    ["1.1", "_Depends: 1.1_", 1],
    ["1.1", "_Depends:_ 1", 1],
    ["T001", "**Depends on**: `T001`", 1],
    ["T001", "(after T001)", 1],
    ["T001", "(blocked by tasks T000, T001)", 1],
    ["T001", "（依赖 T001）", 1],
    ["1.1", "_Requirements: 1.1_", 2],
    ["1.1", "times out after 1.1 seconds", 2],
    ["1.", "depends on 1 service", 2],
  ])("beside %s, a task that says %s makes %i workers", (id, words, workers) => {
    const { waves } = read(lines(`- [ ] ${id} (P) a.ts`, "- [ ] 2.1 (P) b.ts", `  - ${words}`));
    expect(waves.flat()).toHaveLength(workers);
  });

  test("phases are the sections, also under a heading that has a neighbour", () => {
    const phase = (n) => `### Phase ${n}: Part\n#### Tests\n- [ ] a\n#### Code\n- [ ] b`;
    const { waves } = read(lines("## Tasks", phase(1), phase(2), "## Checklist", "- [ ] c"));
    expect(waves).toEqual([["phase-1"], ["phase-2"], ["checklist"]]);
  });

  test("a source file that is only ever named may be in any folder", () => {
    const { plan } = readPlan(
      lines("- [ ] Add src/a.cs", "- [ ] Call it in Program.cs, README.md"),
    );
    const { owns } = plan.nodes.find(({ id }) => id === "tasks");
    const files = ["src/App/Program.cs", "src/b.cs", "docs/README.md"];
    expect(files.filter((file) => mayWrite(owns, [], ".", file))).toEqual([files[0]]);
  });
});

test.each([
  ["_Files: src/a.ts,src/b.ts_", ["src/a.ts", "src/b.ts"]],
  ["src/**tests**/a.ts and src/\\_\\_init\\_\\_.py", ["src/__tests__/a.ts", "src/__init__.py"]],
  ["创建src/a.ts中的类，更新README.md和 docs/说明.md", ["src/a.ts", "README.md", "docs/说明.md"]],
  ["tests/a.py::test_b, src/a.ts—then _x.py", ["tests/a.py", "src/a.ts", "_x.py"]],
])("the paths in %s", (text, paths) => expect(pathsInProse(text)).toEqual(paths));

test.each(["a/b.ts:3-9, 20-22", "a/b.ts:parse()", "a/b.ts (new)"])("`%s` is one file", (text) =>
  expect(pathsInEntry(`Modify: \`${text}\``)).toEqual(["a/b.ts"]),
);

test("headed tasks may have letters, and their own words for files", () => {
  const text = lines(
    "### Task A1: One",
    "**Files:**",
    "- Review and update: `a.ts`",
    "- Unchanged: `b.ts`",
    "### Task B: Two",
    "**Files to modify:**",
    "- `c.ts`",
    "",
    "**Files to read:**",
    "- `d.ts`",
  );
  expect(read(text).tasks).toMatchObject([
    { id: "A1", files: ["a.ts"] },
    { id: "B", files: ["c.ts"] },
  ]);
  expect(read("## Subtask 1\n\n**Files** are kept.\n").findings).toMatchObject([
    { code: "SCHEMA" },
  ]);
});

test.each([
  ["an open box over finished tasks", "- [ ] 1. Head\n  - [x] 1.1 One", 1],
  ["a box in a heading", "- [ ] a\n\n### [ ] b", 3],
  ["a box without a dash, after a finished task", "- [x] a\n[ ] b", 2],
  ["a box in a table", "- [ ] a\n\n| T2 | [ ] | b |", 3],
  ["a fence that never closes", "- [ ] a\n```\n- [ ] b", 3],
  ["a box after the last headed task", "## Task 1\n**Files:** `a`\n## At last\n- [ ] b", 4],
  [
    "a heading that a nested fence hides",
    "## Task 1\n**Files:** `a`\n```md\n```sh\n```\n```\n## Task 2\n```",
    7,
  ],
])("%s is not run, and that is said", (_, text, line) => {
  expect(read(text).findings).toMatchObject([{ code: "NOT-RUN", severity: "warning", line }]);
});

describe("GSD's front matter", () => {
  const phase = (front) =>
    joinPhase([
      { name: "01-01-PLAN.md", text: "---\nwave: 1\nfiles_modified: [z]\n---\n" },
      { name: "01-02-PLAN.md", text: `---\nwave: 1\n${front}\n---\n` },
    ]);

  test.each([
    "[app/[id]/a.ts, @x/b.ts]",
    "[\n  'app/[id]/a.ts', # why\n  \"@x/b.ts\",\n]",
    "\n  - app/[id]/a.ts (new)\n  # why\n  - @x/b.ts # why",
    "\n- path: app/[id]/a.ts\n  action: create\n- `@x/b.ts`",
    "app/[id]/a.ts, @x/b.ts",
  ])("files_modified: %s", (value) => {
    const { tasks, findings } = read(phase(`files_modified: ${value}\nnote: a: b`));
    expect([tasks[1].files, findings]).toEqual([["app/[id]/a.ts", "@x/b.ts"], []]);
  });

  test.each(["01", '"1-1"', "01-01-PLAN.md", "01-auth/01", "plan-01", "01-01-oauth-2"])(
    "depends_on: [%s]",
    (dep) => {
      const { waves, findings } = read(phase(`files_modified: [a]\ndepends_on: [${dep}]`));
      expect([waves, findings]).toEqual([[["01-01"], ["01-02"]], []]);
    },
  );

  test("truths are prose", () => {
    const truths =
      'must_haves:\n  truths:\n    - "a, b #1"\n    - `c`: d\n      e\n  artifacts:\n    - f';
    expect(readPlan(phase(truths)).plan.dossier.acceptance).toEqual(["a, b #1", "`c`: d e"]);
  });

  test("a list that never ends is refused", () => {
    expect(read(phase("files_modified: [a, b")).findings).toMatchObject([{ code: "SCHEMA" }]);
  });
});
