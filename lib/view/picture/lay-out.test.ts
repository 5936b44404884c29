import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pictureFaults } from "@/e2e/support/picture-faults";
import { readPlan } from "../../formats/read-plan";
import { hasErrors } from "../../plan/finding";
import { sketchPlan } from "../plan-scene";
import { readingView, READABLE_ZOOM } from "./framing";
import { layOut } from "./lay-out";

const RUNS = { seed: 7, numRuns: 40 };

/** Without `loops`, a task depends only on tasks that come before it. */
function contracts(loops: boolean) {
  const task = fc.record({
    files: fc.uniqueArray(fc.nat(30), { minLength: 1, maxLength: 2 }),
    deps: fc.array(fc.nat(), { maxLength: 3 }),
  });
  return fc
    .record({
      tasks: fc.array(task, { minLength: 1, maxLength: 20, size: "max" }),
      width: fc.integer({ min: 1, max: 12 }),
    })
    .map(({ tasks, width }) => ({
      sprint_name: "sample",
      budget: { max_workers: width },
      tasks: tasks.map(({ files, deps }, index) => {
        const choices = loops ? tasks.length : index;
        return {
          name: `t${index}`,
          files: files.map((file) => `f${file}`),
          deps: choices === 0 ? [] : [...new Set(deps.map((dep) => `t${dep % choices}`))],
        };
      }),
    }));
}

async function draw(contract: object) {
  const { plan, findings } = readPlan(JSON.stringify(contract));
  const sketch = sketchPlan(plan);
  return { sketch, picture: await layOut(sketch), valid: !hasErrors(findings) };
}

describe("the picture", () => {
  it("points every edge down, lets no nodes collide and keeps each in its band", () =>
    fc.assert(
      fc.asyncProperty(contracts(false), async (contract) => {
        const { sketch, picture, valid } = await draw(contract);
        expect(valid).toBe(true);
        expect(pictureFaults(sketch, picture, true)).toEqual([]);
      }),
      RUNS,
    ));

  it("draws every node of a plan with cycles, and the same way each time", () =>
    fc.assert(
      fc.asyncProperty(contracts(true), async (contract) => {
        const { sketch, picture, valid } = await draw(contract);
        expect(pictureFaults(sketch, picture, valid)).toEqual([]);
        expect(await layOut(sketch)).toEqual(picture);
      }),
      RUNS,
    ));

  // The second width is past what ELK is given.
  it.each([2, 300])("orders a wave of %i so that its links do not cross", async (width) => {
    const indices = [...Array(width).keys()];
    const tasks = [
      ...indices.map((n) => ({ name: `a${n}`, files: [`a${n}`] })),
      ...indices.toReversed().map((n) => ({ name: `b${n}`, files: [`b${n}`], deps: [`a${n}`] })),
    ];
    const { picture } = await draw({ sprint_name: "x", budget: { max_workers: width }, tasks });
    const xOf = (id: string) => picture.boxes.find((box) => box.id === id).x;
    expect(indices.map((n) => xOf(`b${n}`))).toEqual(indices.map((n) => xOf(`a${n}`)));
  });

  it.each([13, 32, 100])("folds a wave of %i to the width of a laptop", async (width) => {
    const tasks = [...Array(width).keys()].map((n) => ({ name: `t${n}`, files: [`f${n}`] }));
    const { sketch, picture } = await draw({
      sprint_name: "x",
      budget: { max_workers: width },
      tasks,
    });
    expect(pictureFaults(sketch, picture, true)).toEqual([]);
    expect(picture.width).toBeLessThan(1300);
    const rowOf = (id: string) => picture.boxes.find((box) => box.id === id).row;
    const shown = picture.links.filter(({ kind }) => kind !== "implied");
    expect(new Set(shown.map(({ from, to }) => rowOf(to) - rowOf(from)))).toEqual(new Set([1]));
    const cards = picture.boxes.filter(({ shape }) => shape === "card");
    expect(new Set(cards.map((card) => card.width)).size).toBe(1);
  });

  it("stays readable in a narrow frame, and shows the node in focus", async () => {
    const { picture } = await draw({
      sprint_name: "x",
      tasks: [..."abcdefghi"].map((name) => ({ name, files: [name] })),
    });
    const last = picture.boxes.find(({ id }) => id === "i");
    const { x, zoom } = readingView(picture, { width: 360, height: 400 }, last);
    expect(zoom).toBe(READABLE_ZOOM);
    expect(x + last.x * zoom).toBeGreaterThan(0);
    expect(x + (last.x + last.width) * zoom).toBeLessThan(360);
  });
});
