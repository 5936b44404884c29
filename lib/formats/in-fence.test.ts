import { expect, test } from "vitest";
import { addOwnedFile } from "./add-owned-file";
import { applyEdits } from "./edit/plan-edit";
import { readPlan } from "./read-plan";
import { markDone } from "./task-list/mark-done";

const PLANS = {
  yaml: "# Mine\nsprint_name: s\ntasks:\n  - name: a\n    task: Old\n    files: [a.js]\n",
  json: '{\n  "sprint_name": "s",\n  "tasks": [{ "name": "a", "task": "Old", "files": ["a.js"] }]\n}\n',
};
const cases = Object.entries(PLANS).flatMap(([kind, plan]) =>
  ["\n", "\r\n"].map((ending) => [kind, plan, ending]),
);

test.each(cases)("edits to a fenced %s plan keep all around it", (kind, plan, ending) => {
  const pasted = (inner) =>
    `\uFEFFHere it is:\n\n\`\`\`${kind}\n${inner}\`\`\`\n\nGood luck.`.replaceAll("\n", ending);
  const changes = [
    (text) => applyEdits(text, [{ kind: "brief", node: "a", text: "New" }]),
    (text) => addOwnedFile(text, "a", { repo: ".", path: "b.js" }),
  ];
  for (const change of changes) {
    expect(change(plan)).not.toBe(plan);
    expect(change(pasted(plan))).toBe(pasted(change(plan)));
    expect(readPlan(change(pasted(plan))).findings).toEqual([]);
  }
});

test("a fenced list is marked as done in its fence", () => {
  const finished = [{ id: "1", title: "Save", changed: [] }];
  for (const [open, done] of [
    ["- [ ] 1. Save", "- [x] 1. Save"],
    ["pending", "done"].map(
      (word) => `{"tasks": [{"id": 1, "title": "Save", "status": "${word}"}]}`,
    ),
  ]) {
    const pasted = (inner) => `Here:\n\n\`\`\`\n${inner}\n\`\`\`\n`;
    expect(Buffer.from(markDone(Buffer.from(pasted(open)), finished)).toString()).toBe(
      pasted(done),
    );
  }
});
