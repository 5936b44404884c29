/** One small list of each kind, with a finished task, as files. `done` is how the list ends up. */
const ticked = (text: string) => text.replaceAll("[ ]", "[x]");

export const SPEC_KIT = `# Tasks: Notes

Keep every file under a hundred lines.

## Phase 1: Setup

- [x] T001 Create the project in package.json

## Phase 2: Storage

- [ ] T002 [P] Add the model in src/note.js
- [ ] T003 [P] Add the store in src/store.js

## Phase 3: Polish

- [ ] T004 Tidy the wording everywhere
`;

const KIRO = `# Implementation Plan

- [x] 1. Set the project up
- [ ] 2. Build the store
  - [ ] 2.1 Write the model
    - _Requirements: 1.1_
  - [ ] 2.2 Save notes
`;

const OPENSPEC = "## 1. Storage\r\n\r\n- [x] 1.1 Choose a format\r\n- [ ] 1.2 Save notes\r\n";

const SUPERPOWERS = `# Notes Implementation Plan

### Task 1: The model

**Files:**
- Create: \`src/note.js\`

- [ ] **Step 1: Write the test**
- [ ] **Step 2: Make it pass**
`;

const taskMaster = (status: string) =>
  `${JSON.stringify(
    {
      master: {
        tasks: [
          { id: 1, title: "Set up", status: "done", dependencies: [] },
          { id: 2, title: "Save notes", status, dependencies: [1] },
        ],
      },
    },
    null,
    2,
  )}\n`;

const GSD = `---
phase: 01-notes
plan: 01
wave: 1
files_modified: [src/note.js]
autonomous: false
---
<objective>
Add the model
</objective>
`;

const markdown = (file: string, text: string) => ({
  file,
  files: { [file]: text },
  done: { [file]: ticked(text) },
});
const PHASE = ".planning/phases/01-notes";
const TASKS = ".taskmaster/tasks/tasks.json";

export const SAMPLE_LISTS = {
  "spec-kit": markdown("specs/001-notes/tasks.md", SPEC_KIT),
  Kiro: markdown(".kiro/specs/notes/tasks.md", KIRO),
  OpenSpec: markdown("openspec/changes/add-notes/tasks.md", OPENSPEC),
  superpowers: markdown("docs/superpowers/plans/notes.md", SUPERPOWERS),
  "Task Master": {
    file: TASKS,
    files: { [TASKS]: taskMaster("pending") },
    done: { [TASKS]: taskMaster("done") },
  },
  GSD: {
    file: PHASE,
    files: { [`${PHASE}/01-01-PLAN.md`]: GSD },
    done: {
      [`${PHASE}/01-01-SUMMARY.md`]:
        "# 01-01: Add the model\n\n## What was done\n\nIt is there.\n\n## Files changed\n\n- src/note.js\n\n## For a person\n\nThe plan has a step that no worker can do.\n",
    },
  },
};

/** The spec-kit list as the scout might plan it. */
export function parallelPlan(covers = [["T002", "T004"], ["T003"]]) {
  const agents = ["note", "store"].map((id, at) => ({
    id,
    task: `Write the ${id}.`,
    files: [`src/${id}.js`],
    covers: covers[at],
  }));
  return {
    title: "Notes",
    feature_slug: "notes",
    verdict: "SUITABLE",
    suitability_assessment: "Two independent parts.",
    suitability_answers: Array(5).fill({ answer: "yes", evidence: "They share no file." }),
    file_ownership: agents.map(({ id, files }) => ({ file: files[0], agent: id, wave: 1 })),
    waves: [{ number: 1, agents }],
  };
}
