import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../e2e/support/scratch";
import { endingsNote } from "../view/gate/files";
import { parsePatch } from "../view/gate/patch";
import { removersOf, writersOf } from "./authors";
import { listDiff, readPatch } from "./diff";

function history(first, ...steps) {
  const project = scratch(first);
  const from = project.git("rev-parse", "HEAD");
  for (const { gone = [], files, by } of steps) {
    gone.forEach((name) => rmSync(`${project.dir}/${name}`, { recursive: true }));
    project.write(files);
    project.git("add", "--all");
    project.git("commit", "-qm", by ? `Work\n\nWavegate-Node: x\nWavegate-Node: ${by}` : "Format");
  }
  const repo = { dir: project.dir, gitDir: `${project.dir}/.git` };
  return { project, span: [repo, from, project.git("rev-parse", "HEAD")] };
}

async function shown(span) {
  const files = (await listDiff(...span)).map(async (file) => {
    const { patch } = await readPatch(...span, { paths: [file.oldPath, file.path] });
    const lines = parsePatch(patch).hunks.flatMap((hunk) => hunk.lines);
    const rows = lines.map(({ kind, text, ending }) => [kind, text, ending].join(" ").trim());
    return [file.path, [...rows, endingsNote(file)].filter(Boolean)];
  });
  return Object.fromEntries(await Promise.all(files));
}

test("a file's patch holds its own lines only, whatever takes its name", async () => {
  const odd = ["[id].ts", "i.ts", "*", "a\\b", "é", "😀", ":(top)x", "end\n", "?"];
  const { span } = history(
    { was: "file\n", "now/inner": "in folder\n", moves: "moved\n" },
    {
      gone: ["was", "now", "moves"],
      files: {
        ...{ "was/inner": "one\n", now: "two\n", "moves/it": "moved\n", "moves/other": "three\n" },
        ...Object.fromEntries(odd.map((name, index) => [name, `${index}\n`])),
      },
    },
  );
  expect(await shown(span)).toEqual({
    was: ["removed file"],
    "was/inner": ["added one"],
    now: ["added two"],
    "now/inner": ["removed in folder"],
    "moves/it": [],
    "moves/other": ["added three"],
    ...Object.fromEntries(odd.map((name, index) => [name, [`added ${index}`]])),
  });
});

test("a change of line endings is shown as that, and no other change is", async () => {
  const { span } = history(
    { to: "a\n", from: "b\r\n", mixed: "c\nd\ne\n", dos: "f\r\n", unix: "g\n" },
    { files: { to: "a\r\n", from: "b\n", mixed: "c\r\nd\r\nE\r\n", dos: "F\r\n", unix: "G\n" } },
  );
  const files = await shown(span);
  expect(files).toMatchObject({
    to: ["removed a LF", "added a CRLF", "Only line endings changed."],
    from: ["removed b CRLF", "added b LF", "Only line endings changed."],
    dos: ["removed f", "added F"],
    unix: ["removed g", "added G"],
  });
  expect(files.mixed.at(-1)).toBe("2 of these lines changed only their line ending.");
});

test("a line belongs to the node that wrote or removed it, through a formatter and a move", async () => {
  const text = (...lines) => `${lines.join("\n")}\n`;
  const kept = ["one", "two", "three", "four", "five", "six"];
  const { project, span } = history(
    { old: text("x", ...kept, "y") },
    { by: "a", files: { old: text(...kept, "y", "let  a = 1") } },
    { files: { old: text(...kept, "y", "let a = 1") } },
    { by: "b", files: { old: text("b", ...kept, "let a = 1") } },
    { by: "c", gone: ["old"], files: { new: text("b", ...kept, "let a = 1") } },
  );
  project.git("config", "blame.ignoreRevsFile", ".missing");
  expect(Object.fromEntries(await writersOf(...span, "new"))).toEqual({ 1: "b", 8: "a" });
  const removers = await removersOf(...span, "old");
  expect([removers.get(1), removers.get(8)]).toEqual(["a", "b"]);
});
