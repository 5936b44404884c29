import { expect, it } from "vitest";
import { ancestorsOf, descendantsOf, stuckNodes } from "./graph";
import { layersOf } from "./layers";

const graph = (deps: Record<string, string[]>) =>
  Object.entries(deps).map(([id, deps]) => ({ id, deps }));

it("layers by the longest path, ignoring unknown dependencies", () => {
  const nodes = graph({ d: ["a", "c"], a: ["ghost"], b: ["a"], c: ["b"] });
  expect(Object.fromEntries(layersOf(nodes))).toEqual({ a: 0, b: 1, c: 2, d: 3 });
  expect(ancestorsOf(nodes, "c")).toEqual(new Set(["a", "b"]));
  expect(descendantsOf(nodes, "b")).toEqual(new Set(["c", "d"]));
});

it("layers a cycle, and names what it holds up", () => {
  const nodes = graph({ a: ["b"], b: ["a"], c: ["a"], free: [] });
  expect(Object.fromEntries(layersOf(nodes))).toEqual({ a: 1, b: 0, c: 2, free: 0 });
  expect(stuckNodes(nodes).map(({ id }) => id)).toEqual(["a", "b", "c"]);
});

it("layers a chain longer than the call stack", () => {
  const chain = Array.from({ length: 20_000 }, (_, n) => ({ id: `${n}`, deps: [`${n + 1}`] }));
  expect(layersOf(chain).get("0")).toBe(19_999);
});
