import { PrismaLibSql } from "@prisma/adapter-libsql";
import { expect, test } from "vitest";
import { CHANGED, COPY, FILLED, frozenPlan, lay, STUB } from "../support/frozen-plan";
import { scratch } from "../support/scratch";

const states = ({ contracts }) => contracts.map(({ state }) => state);

test("a frozen declaration blocks whoever breaks it: a worker, a person or the base", async () => {
  const project = scratch();
  const plan = frozenPlan(project);
  lay(project, {
    "@scaffold-1": { "store.ts": STUB.replace("{", "{{") },
    "@scaffold-2": { "store.ts": STUB },
    "A-2": { "store.ts": FILLED },
    "B-1": { "p/b.go": "package p\n\nvar helper = 1\n" },
    "D-1": { "main.ts": "export function main(args: string[]): void {}\n" },
  });
  const { run, state } = await project.start(plan, COPY);
  const shown = async () => (await project.cli("status", run)).stdout;
  expect([state, await shown()]).toEqual(["blocked", expect.stringContaining("does not parse")]);

  let status = await project.json("retry", run, "@scaffold");
  if (status.state === "awaiting-continue") status = await project.json("continue", run);
  expect(status).toMatchObject({ state: "blocked", blame: { nodes: ["A"] } });
  expect(states(status)).toEqual(["holding", "not-checked", "pending", "changed"]);
  const gate = await shown();
  expect(gate).toMatch(/A changed load, which is frozen[^]*Approved:[^]*fresh: boolean/);
  expect(gate).toContain(`wavegate amend ${run} --accept load`);
  expect(gate).toContain("B and C each added helper to one package");
  expect((await project.json("amend", run, "--accept", "lod")).error).toContain("These do: load.");

  expect((await project.json("retry", run, "A", "--with-output")).state).toBe("awaiting-continue");
  expect(project.read("../shared/brief-A")).toMatch(/load in store.ts is frozen as:\s+export/);

  expect((await project.json("continue", run)).state).toBe("done");
  expect(await shown()).toContain("D declared main differently from the plan");

  const { path } = await project.json("workspace", run);
  project.write({ [`${path}/store.ts`]: "" });
  expect((await project.json("resume", run)).state).toBe("blocked");
  expect(await shown()).toContain("load is frozen, and was removed");
  await project.json("drop", run, "edit-1");
  expect(states(await project.json("status", run)).at(-1)).toBe("holding");
  expect((await project.json("land", run)).state).toBe("landed");
});

test("accepting a change reruns those whose code uses it, and freezes the new signature", async () => {
  const project = scratch({ "README.md": "", "util.ts": "export const LIMIT = 5;\n" });
  const plan = frozenPlan(project);
  const written = JSON.parse(project.read(plan));
  written.interface_contracts.push({
    name: "LIMIT",
    location: "util.ts",
    definition: "export const LIMIT = 5",
  });
  project.write({ [plan]: JSON.stringify(written) });
  lay(project, { "D-1": { "main.ts": "export function main(): void {}\n" } });
  const { run, state } = await project.finish(await project.start(plan, COPY));
  expect(state).toBe("blocked");

  const amendment = /changes the plan:[^]*\+.*fresh: boolean[^]*Runs again: B$/m;
  expect((await project.cli("amend", run, "--accept", "load")).stdout).toMatch(amendment);
  expect((await project.cli("status", run)).stdout).toMatch(amendment);
  const status = await project.finish(await project.json("approve", run));
  expect(status.state).toBe("done");
  expect(states(status)).toEqual(["holding", "not-checked", "holding", "holding", "holding"]);
  expect(`${project.git("show", `${status.branch}:store.ts`)}\n`).toBe(CHANGED);
  expect(project.read("../shared/brief-B")).toContain("fresh: boolean");

  project.commit({ "util.ts": "export const LIMIT = 6;\n" });
  expect(JSON.stringify(await project.json("land", run))).toContain("frozen contracts");
  expect((await project.cli("status", run)).stdout).toContain("LIMIT is frozen, and was changed");

  project.commit({ "util.ts": "export const LIMIT = 5;\n" });
  expect((await project.cli("land", run, "--record")).stdout).toMatch(/A +done +1 file/);
  expect(project.read(plan)).toMatch(/fresh: boolean[^]*COMPLETE/);
});

test("a run of an earlier release keeps its hash and its gate, and gets only a surprise", async () => {
  const project = scratch();
  const run = await project.propose(frozenPlan(project), COPY);
  const { hash } = await project.json("status", run);
  const forget = async (path, type) => {
    const store = await new PrismaLibSql({ url: `file:${project.home}/store.db` }).connect();
    await store.executeScript(
      `UPDATE Event SET body = json_remove(body, '$.event.${path}') WHERE body ->> '$.event.type' = '${type}'`,
    );
    await store.dispose();
  };
  await forget("proposal.freezesContracts", "run.created");
  let status = await project.json("approve", run);
  if (status.wave === 0) status = await project.json("continue", run);
  expect(status).toMatchObject({ state: "awaiting-continue", wave: 1, hash });
  expect((await project.cli("status", run)).stdout).toMatch(/A changed load[^]*is not blocked/);

  // That release recorded no such result, and its gate must not wait for one.
  await forget("results[#-1]", "wave.checked");
  status = await project.json("status", run);
  expect([status.state, status.contracts]).toEqual(["awaiting-continue", undefined]);
});
