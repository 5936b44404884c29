import fc from "fast-check";
import { expect, it } from "vitest";
import { addMergesAndGates } from "./gates";
import { layersOf } from "./layers";
import { findOverlaps } from "./overlap";
import type { PlanNode } from "./plan";
import { scopesOverlap } from "./scope";
import { planWaves, wavesOf } from "./waves";

function task(id: string, paths: string[], deps: string[] = []): PlanNode {
  const owns = paths.map((path) => ({ repo: ".", path, syntax: "path" as const }));
  return {
    id,
    kind: "agent",
    declared: true,
    role: "builder",
    wave: null,
    deps,
    task: "",
    owns,
    where: "worktree",
  };
}

const share = (a: PlanNode, b: PlanNode) =>
  a.owns.some((x) => b.owns.some((y) => scopesOverlap(x, y)));
const paths = fc.constantFrom(
  "a",
  "A",
  "b",
  "a/x",
  "a/y.ts",
  "a/",
  "b/*.ts",
  "b/z.ts",
  "**/*.ts",
  "c/d/e",
  "c/d",
);
const tasks = fc
  .array(fc.tuple(fc.array(paths, { maxLength: 2 }), fc.array(fc.nat(9), { maxLength: 2 })), {
    minLength: 1,
    maxLength: 10,
  })
  .map((all) =>
    all.map(([owns, deps], n) =>
      task(
        `t${n}`,
        owns,
        deps.filter((dep) => dep < n).map((dep) => `t${dep}`),
      ),
    ),
  )
  .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));

it("keeps the waves that have begun, whatever is added and however narrow the rest becomes", () => {
  fc.assert(
    fc.property(
      tasks,
      paths,
      fc.integer({ min: 1, max: 4 }),
      fc.nat(4),
      (all, path, width, count) => {
        const begun = wavesOf({ nodes: planWaves(all, 3) }).slice(0, count);
        const waves = wavesOf({ nodes: planWaves([task("new", [path]), ...all], width, begun) });
        expect(waves.slice(0, begun.length)).toEqual(begun);
        expect(waves.slice(begun.length).every((wave) => wave.length <= width)).toBe(true);
        expect(waves.flat()).toHaveLength(all.length + 1);
      },
    ),
    { seed: 7 },
  );
});

it("closes up a begun wave that lost its tasks, and moves a task that must now wait", () => {
  const all = [task("b", ["b"]), task("c", ["c"], ["new"]), task("new", ["n"])];
  const nodes = planWaves(all, Infinity, [["a"], ["b", "c"]]);
  expect(wavesOf({ nodes })).toEqual([["b"], ["new"], ["c"]]);
});

it("says why a task waits", () => {
  const nodes = planWaves(
    [task("a", ["src/"]), task("b", ["src/x"]), task("c", ["y"]), task("d", ["z"])],
    2,
  );
  expect(wavesOf({ nodes })).toEqual([
    ["a", "c"],
    ["b", "d"],
  ]);
  expect(nodes.map(({ deferred }) => deferred)).toEqual([
    undefined,
    { cause: "shared-file", node: "a", path: "src/x" },
    undefined,
    { cause: "max-workers" },
  ]);
});

it("plans waves that share no file, respect dependencies and fit the ceiling", () => {
  const holds = fc.property(tasks, fc.integer({ min: 1, max: 5 }), (all, maxWorkers) => {
    const planned = planWaves(all, maxWorkers);
    for (const node of planned) {
      const peers = planned.filter((other) => other !== node && other.wave === node.wave);
      expect(node.wave).toBeGreaterThan(0);
      expect(peers.length).toBeLessThan(maxWorkers);
      expect(peers.filter((peer) => share(peer, node))).toEqual([]);
      for (const dep of planned.filter(({ id }) => node.deps.includes(id)))
        expect(dep.wave).toBeLessThan(node.wave!);
    }
    const graph = addMergesAndGates(planned);
    const layers = layersOf(graph);
    return graph.every(({ id, deps }) => deps.every((dep) => layers.get(dep)! < layers.get(id)!));
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

it("finds exactly the overlaps that comparing every pair finds", () => {
  const holds = fc.property(tasks, (all) => {
    const nodes = all.map((node) => ({ ...node, wave: 1 }));
    const pairs = nodes.flatMap((b, n) =>
      nodes
        .slice(0, n)
        .filter((a) => share(a, b))
        .map((a) => a.id + b.id),
    );
    expect(
      findOverlaps({ nodes })
        .map(({ a, b }) => a + b)
        .sort(),
    ).toEqual(pairs.sort());
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
