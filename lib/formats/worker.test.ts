import { expect, test } from "vitest";
import { readPlan } from "./read-plan";

const FORMATS = {
  contract: (worker) => ({ sprint_name: "s", tasks: [{ name: "a", files: ["a"], worker }] }),
  impl: (worker) => ({
    ...{ title: "T", feature_slug: "t", verdict: "SUITABLE" },
    waves: [{ number: 1, agents: [{ id: "A", files: ["a"], worker }] }],
  }),
  design: (worker) => ({
    schemaVersion: 1,
    name: "d",
    nodes: [{ id: "a", kind: "agent", goal: "G", depends_on: [], worker }],
  }),
};

test.each(Object.entries(FORMATS))(
  "a task of the format %s may name its worker",
  (_format, write) => {
    const read = (worker) => readPlan(JSON.stringify(write(worker)));
    const about = (worker) => read(worker).findings.filter(({ message }) => /worker/.test(message));

    expect(read("codex").plan?.nodes.flatMap((node) => node.worker ?? [])).toEqual(["codex"]);
    expect(about("codex")).toEqual([]);
    expect(about("codx")).toMatchObject([
      { severity: "warning", remedy: expect.stringContaining('"codex"') },
    ]);
  },
);
