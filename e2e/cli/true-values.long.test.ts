// Decisions read what is true: unmasked results, every key of a plan, and the latest ceiling.
import { expect, test } from "vitest";
import { agent, design, humanGate, lines, script, shared, strict, worker } from "../designs/design";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

test("conditions and inputs read a result that people only see masked", async () => {
  const project = scratch({ "README.md": "", ".gitignore": ".env\n" });
  project.write({ ".env": "NODE_ENV=production\nKEY=hunter2-hunter2\n" });
  project.commit({
    "facts.sh": `. ./.env; echo "{\\"target\\":\\"$NODE_ENV\\",\\"key\\":\\"$KEY\\"}"`,
  });
  const output_schema = strict({ target: "string", key: "string" });
  const when = { node: "facts", field: "target", equals: "production" };
  const plan = design(project, [
    script("facts", [], { runtime: "shell", command: "sh facts.sh" }, { output_schema }),
    humanGate("sure", ["facts"], { when }),
    agent("review", ["sure", "facts"], "reviewer", { inputs: ["facts"] }),
  ]);
  const gate = await project.start(plan, worker({ "*": "answer {}" }), "--copy", ".env");
  expect(gate.state).toBe("awaiting-continue");
  expect(gate.nodes[0].result).toEqual({ target: "[masked]", key: "[masked]" });

  const shown = [];
  for (const args of [["continue"], ["status", "--json"], ["export"], ["logs", "facts"]])
    shown.push((await project.cli(args[0], gate.run, ...args.slice(1))).stdout);
  expect(shown.join()).not.toContain("hunter2");
  expect(shared(project, "brief-reviewer:review")).toContain("production");
});

test("a key named line is part of what is approved, and a plan's layout is not", async () => {
  const project = scratch();
  const plan = (type, rest) =>
    design(project, [agent("a", [], "reviewer", { output_schema: strict({ line: type }) })], rest);
  const first = await project.start(plan("string"), worker({ "*": `answer '{"line":"1"}'` }));
  const amend = (file) => project.json("amend", first.run, file);
  const file = plan("string");
  project.write({ [file]: `\n\n${project.read(file)}` });
  expect((await amend(file)).hash).toBe(first.hash);
  expect((await amend(plan("number"))).hash).not.toBe(first.hash);
  expect((await project.cli("amend", first.run, file)).stdout).toContain("Runs again: a");
});

test("a ceiling that the plan restates replaces an earlier raise", async () => {
  const project = scratch();
  const nodes = ["a", "b", "c"].map((id, at) =>
    agent(id, at ? [["a", "b"][at - 1]] : [], "reviewer"),
  );
  const plan = (totalDispatches) => design(project, nodes, { budget: { totalDispatches } });
  const { run } = await project.start(plan(3), worker({ "*": "answer {}" }));
  await project.json("amend", run, "--max-dispatches", "4");
  await project.json("approve", run);
  await project.json("amend", run, plan(9), "--rerun", "a");
  expect(await project.json("approve", run)).toMatchObject({ state: "done" });
  expect(lines(project, "starts")).toHaveLength(6);
});

test("work whose last usage line passes the ceiling is finished, and not done again", async () => {
  const project = scratch();
  const command = `${WRITE_OWNED}; echo '{"type":"usage","usd":3}'`;
  const over = await project.start(project.plan({ a: ["a"] }), command, "--max-usd", "2");
  expect(over).toMatchObject({ state: "over-budget", nodes: [{ state: "done" }] });
  await project.json("amend", over.run, "--max-usd", "9");
  const done = await project.json("approve", over.run);
  expect(done).toMatchObject({ state: "done", usd: 3, nodes: [{ attempts: 1 }] });
  expect(project.git("show", `${done.branch}:a`)).toBe("a");
});

test("retrying a node that has used its calls starts no worker", async () => {
  const project = scratch();
  const command = `echo '{"type":"call","name":"x"}'; ${WRITE_OWNED}`;
  const { run } = await project.start(project.plan({ a: ["a"] }), command, "--max-calls", "1");
  const retried = await project.json("retry", run, "a");
  expect(retried).toMatchObject({ state: "over-budget", nodes: [{ attempts: 1 }] });
  await project.json("amend", run, "--max-calls", "2");
  expect(await project.json("approve", run)).toMatchObject({ nodes: [{ attempts: 2 }] });
});
