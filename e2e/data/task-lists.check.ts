import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readPlanFile } from "../../lib/draft/plan-file";
import { summarise } from "../../lib/formats/summarise";
import { planSchema } from "../../lib/plan/plan";

const folder = path.resolve(process.env.WAVEGATE_DATA ?? "../shared/data", "task-lists");
const expected = JSON.parse(readFileSync(path.join(folder, "expected.json"), "utf8"));
const FORMATS = { gsd: "gsd", "task-master": "task-master" };

test.each(Object.entries(expected))("%s", (name, { from, plans, tasks, open, done, ids }) => {
  const { source, reading } = readPlanFile(path.join(folder, name));
  const summary = summarise(name, reading);
  expect(summary.findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(summary).toMatchObject({ ok: true, format: FORMATS[from] ?? "markdown", overlaps: [] });
  expect(planSchema.parse(reading.plan)).toEqual(reading.plan);

  const read = summary.tasks;
  const workers = summary.waves.flat();
  expect(new Set(read.map(({ id }) => id)).size).toBe(read.length);
  expect(new Set(read.flatMap(({ node }) => node ?? []))).toEqual(new Set(workers));
  for (const task of read) {
    expect(task.node === null).toBe(task.done);
    if (task.done) continue;
    expect(summary.owns[task.node]).toEqual(expect.arrayContaining(task.files));
    const brief = reading.plan.nodes.find(({ id }) => id === task.node).task;
    if (!ids && task.line)
      expect(brief).toContain(source.text.split(/\r?\n/)[task.line - 1].trimEnd());
  }

  if (ids) expect(read.map(({ id }) => id)).toEqual(ids);
  if (tasks) {
    expect(read.map(({ line }) => line)).toEqual(tasks.map(({ line }) => line));
    tasks.forEach(({ files }, at) => expect(read[at].files).toEqual(expect.arrayContaining(files)));
  }
  if (plans) {
    const files = read.map(({ id, files }) => [id, files.toSorted()]);
    const waveOf = (id) => summary.waves.findIndex((wave) => wave.includes(id));
    expect(Object.fromEntries(files)).toEqual(
      Object.fromEntries(Object.entries(plans).map(([id, plan]) => [id, plan.files])),
    );
    for (const a of workers) {
      const later = workers.filter((b) => plans[b].wave > plans[a].wave);
      expect(later.filter((b) => waveOf(b) <= waveOf(a))).toEqual([]);
    }
  }
  if (open) {
    // A box is a task, or heads the tasks between it and the next box.
    const boxes = [...open, ...done].sort((a, b) => a - b);
    const within = (box) => {
      const next = boxes[boxes.indexOf(box) + 1] ?? Infinity;
      return read.filter(({ line }) => line >= box && line < next);
    };
    expect(boxes.filter((box) => within(box).length === 0)).toEqual([]);
    expect(read.filter(({ line, done }) => open.includes(line) && done)).toEqual([]);
    // Where its numbered tasks are all done, an open box leaves nothing to run, and that is said.
    const said = summary.findings.flatMap(({ code, message }) =>
      code === "NOT-RUN" ? message.match(/\d+/g).map(Number) : [],
    );
    const idle = open.filter((box) => within(box).every((task) => task.done));
    expect(said).toEqual(expect.arrayContaining(idle));
    expect(read.filter((task) => done.includes(task.line) && !task.done)).toEqual([]);
  }
});
