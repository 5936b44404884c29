import { expect, it } from "vitest";
import { addOwnedFile } from "./add-owned-file";

const file = { repo: ".", path: "new.ts" };
const contract = (files: string) =>
  `sprint_name: s # why\ntasks:\n  - name: a\n    files:${files}\n\n  # next\n  - {name: b, files: [y]}\n`;

it.each([
  [" [x] # mine", ' [x, "new.ts"] # mine'],
  [" []", ' ["new.ts"]'],
  ["", ' ["new.ts"]'],
  ["\n      - x # mine", "\n      - x # mine\n      - new.ts"],
  [" [new.ts]", " [new.ts]"],
])("adds to the list %j and touches nothing else", (before, after) => {
  expect(addOwnedFile(contract(before), "a", file)).toBe(contract(after));
  const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  expect(addOwnedFile(windows(contract(before)), "a", file)).toBe(windows(contract(after)));
});

it("leaves the text alone when the node is not in it", () => {
  expect(addOwnedFile(contract(" [x]"), "ghost", file)).toBe(contract(" [x]"));
});

it("keeps a design valid JSON, and escapes what would be a wildcard there", () => {
  const design = (...writeScope: string[]) =>
    JSON.stringify({ schemaVersion: "design/1", nodes: [{ id: "a", writeScope }] }, null, "\t");
  expect(addOwnedFile(design("x"), "a", { repo: ".", path: "app/[id].ts" })).toBe(
    design("x", "app/[[]id].ts"),
  );
});

it("adds both the row and the agent's entry to an IMPL document", () => {
  const impl = (row: string, files: string) => `<!-- SAW:COMPLETE 2026-01-02 -->
feature_slug: s
file_ownership:
- file: x
  agent: A
  repo: shop
${row}# The waves
waves:
- number: 1
  agents:
  - id: A
    task: |
      Do it.
${files}`;
  expect(addOwnedFile(impl("", ""), "A", file)).toBe(
    impl("- file: new.ts\n  agent: A\n  wave: 1\n  repo: shop\n", '    files: ["new.ts"]\n'),
  );
});

it("names no repository in a row where only the checks do", () => {
  const impl = {
    feature_slug: "s",
    file_ownership: [{ file: "x", agent: "A", wave: 1 }],
    waves: [{ number: 1, agents: [{ id: "A", files: ["x"] }] }],
    quality_gates: { gates: [{ command: "make", repo: "shop" }] },
  };
  const edited = JSON.parse(addOwnedFile(JSON.stringify(impl), "A", file));
  expect(edited.file_ownership[1]).toEqual({ file: "new.ts", agent: "A", wave: 1 });
});
