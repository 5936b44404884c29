import { beforeEach, expect, test, vi } from "vitest";
import { endLeftovers } from "./leftovers";

// No test can make the system reuse a pid, so the table is made up here and no signal is sent.
// e2e/workers/orphans.test.ts ends real processes.
const system = vi.hoisted(() => ({ rows: [], afterListing: () => {} }));
vi.mock("./process-table", async (original) => ({
  ...(await original()),
  listProcesses() {
    const { rows } = system;
    system.afterListing();
    return rows;
  },
  findProcess: (pid) => system.rows.find((row) => row.pid === pid),
}));

const OURS = ["WAVEGATE_TAG=[outer][ours]"];
const LEADER = { pid: 9_000_010, startedAt: "then" };
const { pid: FIRST } = LEADER;

const row = (pid, { env = [], ...rest } = {}) => ({
  ...{ pid, parent: 1, group: pid, name: "sh", startedAt: "then", environment: () => env },
  ...rest,
});

let signalled;
beforeEach(() => {
  signalled = [];
  system.afterListing = () => {};
  vi.spyOn(process, "kill").mockImplementation((pid) => {
    signalled.push(pid);
    system.rows = system.rows.filter((other) => other.pid !== pid);
    return true;
  });
});

test("it ends the tagged, their descendants and the leader's group, and nobody else", async () => {
  system.rows = [
    row(FIRST + 1, { group: FIRST }),
    row(FIRST + 2, { env: OURS }),
    row(FIRST + 3, { parent: FIRST + 2 }),
    row(FIRST + 4, { group: FIRST + 3 }),
    row(FIRST + 5),
    row(FIRST + 6, { env: ["WAVEGATE_TAG=[outer][ours-too]"] }),
    row(FIRST + 7, { env: [`LAST_COMMAND=grep ${OURS}`, `OLD_${OURS}`] }),
  ];
  await endLeftovers("ours", LEADER);
  expect(signalled.toSorted()).toEqual([1, 2, 3, 4].map((offset) => FIRST + offset));
});

test("the system's first processes and the caller are spared, even with the tag", async () => {
  system.rows = [0, 1, process.pid].map((pid) => row(pid, { env: OURS, parent: 0 }));
  system.rows.push(row(FIRST + 1), row(FIRST + 2, { group: process.pid }));
  await endLeftovers("ours");
  expect(signalled).toEqual([]);
});

test("a stranger that was given the leader's pid is spared, with its group", async () => {
  system.rows = [row(FIRST, { startedAt: "later" }), row(FIRST + 1, { group: FIRST })];
  await endLeftovers("ours", LEADER);
  expect(signalled).toEqual([]);
});

test("a group's number is forgotten once the group is empty", async () => {
  system.rows = [row(FIRST + 1, { env: OURS })];
  system.afterListing = () => (system.rows = [...system.rows, row(FIRST + 2, { group: FIRST })]);
  await endLeftovers("ours", LEADER);
  expect(signalled).toEqual([FIRST + 1]);
});

test("a pid that changes hands after the listing is spared", async () => {
  system.rows = [row(FIRST, { env: OURS })];
  system.afterListing = () => (system.rows = [row(FIRST, { startedAt: "later" })]);
  await endLeftovers("ours", LEADER);
  expect(signalled).toEqual([]);
});

test("parents are signalled before their children, also where pids have wrapped around", async () => {
  system.rows = [0, 1, 2].map((step) => row(FIRST + step, { env: OURS, parent: FIRST + step + 1 }));
  await endLeftovers("ours");
  expect(signalled).toEqual([FIRST + 2, FIRST + 1, FIRST]);
});
