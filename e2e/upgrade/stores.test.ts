import { cpSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch";
import { FIXTURES, relocate, ROOT } from "./fixture";

/** What a person would do next. */
const WAY_ON = {
  "awaiting-approval": () => ["approve"],
  "awaiting-continue": () => ["continue"],
  "over-budget": () => ["amend", "--max-usd", "10"],
  blocked: ({ nodes: [node] }) => ["grant", node.id, ...node.outside],
  done: () => ["land"],
};

test.each(readdirSync(FIXTURES))("the store %s opens whole, and its runs finish", async (name) => {
  const project = scratch(null);
  const read = (file) =>
    JSON.parse(readFileSync(`${FIXTURES}/${name}/${file}`, "utf8").replaceAll(ROOT, project.root));
  const bundle = `${FIXTURES}/${name}/repository.bundle`;
  project.git("fetch", "--quiet", "--update-head-ok", bundle, "refs/*:refs/*");
  project.git("reset", "--quiet", "--hard");
  for (const [file, text] of Object.entries(read("files.json"))) {
    project.write({ [`${project.home}/${file}`]: text });
  }
  cpSync(`${FIXTURES}/${name}/store.db`, `${project.home}/store.db`);
  relocate(`${project.home}/store.db`, ROOT, project.root);

  const stored = read("status.json");
  expect([...(await project.json("status"))]).toMatchObject(stored);

  for (let status of stored) {
    const { run } = status;
    while (status.state !== "landed") {
      const [decision, ...args] = WAY_ON[status.state](status);
      status = await project.json(decision, run, ...args);
      expect(status.error).toBeUndefined();
    }
    const [{ id }] = status.nodes;
    expect(project.read(id)).toBe(`${run}\n`);
    expect((await project.cli("logs", run, id)).stdout).toContain(`Working on ${id}`);
    expect((await project.cli("export", run)).stdout).toContain(id);
  }
});
