import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mayWrite } from "../../plan/scope";
import { readPlan } from "../read-plan";
import { summarise } from "../summarise";
import { joinPhase } from "./gsd";
import { pathsInProse } from "./paths";
import { setStatuses, tickBoxes } from "./tick";

const path = "specs/login/tasks.md";
const read = (text) => summarise(path, readPlan(text, { path }));
const lines = (...parts) => `${parts.join("\n")}\n`;
const codes = (text) => read(text).findings.map(({ code }) => code);
const workersOf = (text) => read(text).tasks.map(({ node }) => node);

const PHASES = lines(
  "# Tasks: Login",
  "## Phase 1: Setup",
  "- [x] T001 Create the project",
  "- [ ] T002 Choose a library",
  "  - [ ] a step",
  "## Phase 2: Core",
  "- [ ] T003 [P] Write `src/a.ts`",
  "- [ ] T004 [P] [US1] Write src/b.ts.",
  "- [ ] T005 [P] Extend a.ts",
  "- [ ] T006 Wire it up in .github/workflows/ci.yml",
  "- [ ] T007 [P] Tidy up",
  "```md\n- [ ] T099 Quoted\n```",
  "<!--\n- [ ] T098 Left out\n-->",
);

describe("check boxes", () => {
  test("run side by side only if marked, with files, and disjoint", () => {
    expect(workersOf(PHASES)).toEqual([
      null,
      "phase-1",
      "T003",
      "T004",
      "T003",
      "phase-2",
      "phase-2",
    ]);
    expect(read(PHASES)).toMatchObject({
      format: "markdown",
      ok: true,
      waves: [["phase-1"], ["T003", "T004"], ["phase-2"]],
      owns: { T003: ["src/a.ts"], T004: ["src/b.ts"] },
    });
  });

  test("a worker with unnamed files owns all but the protected ones that it does not name", () => {
    const { owns } = readPlan(PHASES, { path }).plan.nodes.find(({ id }) => id === "phase-2");
    const files = [
      "x/y.ts",
      ".github/workflows/ci.yml",
      ".github/workflows/b.yml",
      ".Claude/s.json",
      path,
    ];
    expect(files.filter((file) => mayWrite(owns, [], ".", file))).toEqual(files.slice(0, 2));
  });

  test.each([
    ["a dependency", "- [ ] T1 [P] a.ts\n- [ ] T2 [P] b.ts (depends on T1)"],
    ["a finished task between", "- [ ] T1 [P] a.ts\n- [x] T2 c.ts\n- [ ] T3 [P] b.ts"],
    ["a heading between", "## A\n### B\n- [ ] T1 [P] a.ts\n### C\n- [ ] T2 [P] b.ts"],
    ["a folder that holds the other's file", "- [ ] T1 [P] src/\n- [ ] T2 [P] src/b.ts"],
    ["one mark", "- [ ] T1 [P] a.ts\n- [ ] T2 b.ts"],
  ])("%s keeps two tasks from running at once", (_, text) => {
    expect(Math.max(...read(text).waves.map((wave) => wave.length))).toBe(1);
  });

  test("numbered boxes are the tasks, and the box above them is their section", () => {
    const text = lines(
      "- [ ] 1. Store",
      "  - [x] 1.1 One",
      "  - [-] 1.2 Two",
      "  - [ ]* 1.3 Three",
      "- [ ] 2. Page",
    );
    expect(read(text).tasks.map(({ id, node }) => [id, node])).toEqual([
      ["1.1", null],
      ["1.2", "1-store"],
      ["1.3", "1-store"],
      ["2", "tasks"],
    ]);
  });

  test.each([
    ["Edit `src/a.ts:12-40`, then **docs/b.md**.", ["src/a.ts", "docs/b.md"]],
    ["在 `src/模块/` 下创建 app/[id]/page.tsx（见 spec.md）", ["src/模块/", "app/[id]/page.tsx"]],
    [
      "Add src/{a,b}.go and app/(auth)/page.tsx (Makefile)",
      ["src/a.go", "src/b.go", "app/(auth)/page.tsx", "Makefile"],
    ],
    ["Use Next.js and/or user.save() on /api/users/, see https://x.test/a.html, e.g. v1.2", []],
  ])("the paths in %s", (text, paths) => expect(pathsInProse(text)).toEqual(paths));

  test("a path outside the repository is left out, and a finished list has no waves", () => {
    expect(read("- [ ] Edit ../other/a.ts")).toMatchObject({ ok: true, tasks: [{ files: [] }] });
    expect(codes("- [ ] Edit ../other/a.ts")).toEqual(["PATH-OUTSIDE"]);
    expect(read("- [x] Done")).toMatchObject({ ok: true, waves: [] });
  });

  test("every open task of any list has one worker, after those that it depends on", () => {
    const task = fc.record({
      done: fc.boolean(),
      mark: fc.boolean(),
      file: fc.nat(4),
      dep: fc.nat(30),
      heading: fc.nat(5),
    });
    fc.assert(
      fc.property(fc.array(task, { minLength: 1, maxLength: 20 }), (written) => {
        const text = written.map(
          ({ done, mark, file, dep, heading }, at) =>
            `${heading ? "" : "## Part\n"}- [${done ? "x" : " "}] T${at} ${mark ? "[P]" : ""} do ${file ? `f${file}.ts` : ""} ${dep < at ? `depends on T${dep}` : ""}`,
        );
        const { tasks, waves, overlaps, ok } = read(lines(...text));
        const waveOf = (at) => waves.findIndex((wave) => wave.includes(tasks[at].node));
        expect({ ok, overlaps }).toEqual({ ok: true, overlaps: [] });
        written.forEach(({ done, dep, mark, file }, at) => {
          expect(waveOf(at) < 0).toBe(done);
          if (done) return;
          if (dep < at && tasks[dep].node !== tasks[at].node)
            expect(waveOf(dep)).toBeLessThan(waveOf(at));
          if (!mark || !file) expect(waves[waveOf(at)]).toHaveLength(1);
        });
      }),
    );
  });
});

test("a headed plan owns what it changes, and not what it reads", () => {
  const text = lines(
    "### Task 1: Parser",
    "**Files:**",
    "- Create: `src/p.ts`",
    "- Modify: `src/q.ts:3-9` (call `parse`)",
    "- Review: `src/r.ts`",
    "",
    "- [ ] **Step 1:** edit `src/s.ts`",
    "### Task 2: Done",
    "**Files:** none",
    "- [x] Step",
  );
  expect(read(text).tasks).toMatchObject([
    { id: "1", line: 1, done: false, files: ["src/p.ts", "src/q.ts"] },
    { id: "2", done: true, files: [] },
  ]);
});

test("a GSD phase keeps its waves, and parts plans that share a file", () => {
  const plan = (name, front) => ({
    name: `01-${name}-PLAN.md`,
    text: `---\r\n${front}\r\n---\r\n<objective>\nGo</objective>`,
  });
  const text = joinPhase([
    plan("01", "wave: 1\nfiles_modified: [z]"),
    { name: "01-01-SUMMARY.md", text: "" },
    plan("02", 'wave: "2"\nfiles_modified: [a]\ndepends_on: [01, "07-01"]'),
    plan("03", "wave: 2\nfiles_deleted: [b]\nmust_haves:\n  truths: [It works]"),
    plan(
      "04",
      'wave: 2\nfiles_modified: [a]\nautonomous: false\nmust_haves:\n  truths:\n    - "a" b: [',
    ),
  ]);
  expect(read(text)).toMatchObject({
    format: "gsd",
    ok: true,
    waves: [["01-02", "01-03"], ["01-04"]],
  });
  expect(codes(text)).toEqual(["DEPENDS-OUTSIDE"]);
  expect(readPlan(text).plan.dossier.acceptance).toEqual(["It works", '"a" b: [']);
});

describe("Task Master", () => {
  const tasks = [
    {
      id: 1,
      title: "Later",
      status: "pending",
      dependencies: [2],
      subtasks: [{ id: 1, status: "review" }],
    },
    { id: 2, title: "Sooner" },
    { id: 3, title: "No", status: "cancelled" },
  ];

  test.each([{ tasks }, { master: { tasks } }])("follows its dependencies", (file) => {
    expect(read(JSON.stringify(file))).toMatchObject({
      format: "task-master",
      ok: true,
      waves: [["tasks"]],
    });
    expect(readPlan(JSON.stringify(file)).plan.nodes[1].task).toMatch(
      /Task 2: Sooner[^]*Task 1: Later/,
    );
  });

  test("a loop is an error", () => {
    expect(
      codes(JSON.stringify({ tasks: [tasks[0], { ...tasks[1], dependencies: [1] }] })),
    ).toEqual(["DEPENDS-CYCLE"]);
  });

  test.each(["\n", "\r\n", "\r"])("only statuses change", (ending) => {
    const text = `\uFEFF${JSON.stringify({ master: { tasks } }, null, "\t").replaceAll("\n", ending)}`;
    expect(setStatuses(text, [{ id: "1", title: "Later" }])).toBe(
      text.replace(/pending|review/g, "done"),
    );
    expect(read(setStatuses(text, [{ id: "2", title: "Sooner" }])).tasks[1].done).toBe(true);
  });
});

test("ticking changes only the boxes of those tasks, under any line ending and encoding", () => {
  const task = fc.record({
    box: fc.constantFrom(" ", "x", "X", "-", "", "  ", "\u00a0"),
    merged: fc.boolean(),
    step: fc.boolean(),
  });
  const ending = fc.constantFrom("\n", "\r\n", "\r");
  fc.assert(
    fc.property(
      fc.array(task, { minLength: 1 }),
      fc.array(ending, { minLength: 1 }),
      fc.constantFrom("utf8", "latin1"),
      (written, endings, encoding) => {
        fc.pre(encoding === "utf8" || written.every(({ box }) => box !== "\u00a0"));
        const text = (after) =>
          Buffer.from(
            written
              .flatMap(({ box, merged, step }, at) => {
                const mark = after && merged && box !== "X" ? "x" : box;
                return [
                  `- [${mark}] T${at} Café [ ]`,
                  ...(step ? [`  - [${mark}] step`, "  ```", "  - [ ] quoted", "  ```"] : []),
                ];
              })
              .map((line, at) => line + endings[at % endings.length])
              .join(""),
            encoding,
          );
        const { tasks } = read(text(false).toString());
        const merged = tasks.filter((_, at) => written[at].merged);
        expect(Buffer.from(tickBoxes(text(false), merged, tasks))).toEqual(text(true));
      },
    ),
  );
});

test("a box that heads tasks is ticked with the last of them, wherever they have moved", () => {
  const text = lines("- [ ] 0. New", "- [ ] 1. Head", "  - [x] 1.1 One", "  - [ ] 1.2 Two");
  const ticked = tickBoxes(Buffer.from(text), [{ id: "9.9", title: "Two" }]);
  expect(Buffer.from(ticked).toString()).toBe(text.replace(/\[ \] 1/g, "[x] 1"));
});

test.each([
  ["tasks were put above", "New, Other, Login, +Test, Logout, Test"],
  ["its neighbour was reworded", "Sign in, +Test, Logout, Test"],
  ["the parts changed places", "Logout, Test, Login, +Test"],
  ["it was deleted", "Login, Logout, Test"],
])("of two tasks with one title, only the finished one is ticked after %s", (_, edited) => {
  const list = (titles) =>
    lines(...titles.split(", ").map((title) => `- [ ] ${title}`.replace("[ ] +", "[x] ")));
  const { tasks } = read(list("Login, Test, Logout, Test"));
  const ticked = tickBoxes(Buffer.from(list(edited.replace("+", ""))), [tasks[1]], tasks);
  expect(Buffer.from(ticked).toString()).toBe(list(edited));
});

test("a task that a run has worked on stays its own, though it was ticked by hand since", () => {
  const { tasks } = read(lines("## A", "- [ ] One", "## B", "- [ ] Two", "## C", "- [ ] Three"));
  const text = lines("## A", "- [x] One", "## B", "- [x] Two", "## C", "- [ ] Three");
  const { plan } = readPlan(text, { worked: { tasks: [tasks[0]], among: tasks } });
  expect(plan.taskList.tasks.map(({ node }) => node)).toEqual(["a", null, "c"]);
});

test("an open task that is struck out is pointed out", () => {
  expect(codes("- [ ] T1 ~~Port it~~ (not needed)\n")).toEqual(["STRUCK-OUT"]);
  expect(codes(lines("- [x] ~~Port it~~", "- [ ] Use ~~tabs~~ spaces"))).toEqual([]);
});

describe("text as people bring it", () => {
  const yaml =
    'sprint_name: s\nbudget: {max_workers: "3"}\ntasks:\n- name: a\n  files: [a]\n  task: |\n   ```\n   - [ ] x\n   ```\n';

  test.each([
    yaml,
    JSON.stringify({ sprint_name: "s", tasks: [{ name: "a", files: ["a"] }] }),
    "- [ ] a\n",
  ])("a plan in a fence reads like the plan", (text) => {
    const { format, waves } = read(text);
    expect(read(`Here you are:\n\n\`\`\`text\n${text}\n\`\`\`\nShall I go on?`)).toMatchObject({
      ok: true,
      format,
      waves,
    });
  });

  test("Markdown with no task offers the scout", () => {
    expect(read("# Notes\n\n- [a link](b)\n").findings).toMatchObject([
      { code: "SCHEMA", remedy: expect.stringContaining("scout") },
    ]);
  });

  test.each([
    ["tasks", "- [ ] a\n".repeat(5_001)],
    ["lines", "\n".repeat(200_001) + "- [ ] a"],
    ["levels", Array.from({ length: 80 }, (_, depth) => `${"  ".repeat(depth)}- [ ] a`).join("\n")],
  ])("too many %s are refused", (_, text) => expect(codes(text)).toEqual(["TOO-LARGE"]));
});
