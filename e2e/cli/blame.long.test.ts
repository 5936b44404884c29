import { expect, test } from "vitest";
import { scratch } from "../support/scratch";

const testOf = (body) =>
  `const assert = require("node:assert");\nrequire("node:test")(__filename, () => { ${body} });\n`;
const SOUND = {
  "store.js": "exports.get = () => 1;\n",
  "api.js": 'exports.read = () => require("./store").get() + 1;\n',
  "api.test.js": testOf('assert.equal(require("./api").read(), 2)'),
  "ui.js": "exports.label = () => 'ok';\n",
  "ui.test.js": testOf('assert.equal(require("./ui").label(), "ok")'),
};
const TASKS = { api: ["api.js", "api.test.js"], store: ["store.js"], ui: ["ui.js", "ui.test.js"] };
/** The database is a file, which `ui` can take away. */
const OLD_TEST = testOf(
  'if (require("fs").existsSync(process.env.SHARED + "/down")) throw new Error("connect ECONNREFUSED 127.0.0.1:5432")',
);

test.each([
  [
    "ui fails its own test",
    { "ui.js": "exports.label = () => 'no';\n" },
    "culprit",
    ["ui"],
    "from ui breaks a check",
  ],
  [
    "api fails its own test, and needs store",
    { "api.js": 'exports.read = () => require("./store").get();\n' },
    "culprit",
    ["api"],
    "The work that it builds on passes",
  ],
  [
    "store throws under api's test",
    { "store.js": "exports.get = () => [].x.y;\n" },
    "cannot-tell",
    [],
    "cannot tell",
  ],
  ["the database goes down", { down: "" }, "not-from-wave", [], "not from this wave"],
])("%s", async (_, changes, verdict, nodes, words) => {
  const project = scratch({ "old.test.js": OLD_TEST });
  const written = Object.entries({ ...SOUND, ...changes });
  project.write(Object.fromEntries(written.map(([name, text]) => [`../shared/new/${name}`, text])));
  const worker = 'cp "$SHARED"/new/$WAVEGATE_NODE.* .; cp "$SHARED/new/down" "$SHARED" || true';
  const run = await project.propose(project.plan(TASKS), worker, "--check", "node --test");
  expect((await project.cli("approve", run)).stdout).toContain(words);
  expect(await project.json("status", run)).toMatchObject({
    state: "blocked",
    blame: { verdict, nodes },
  });
});

test("a check that fails every other time names nobody", async () => {
  const project = scratch();
  const check = 'rmdir "$SHARED/turn" 2>/dev/null && exit 1; mkdir "$SHARED/turn"';
  const status = await project.start(
    project.plan({ a: ["a"], b: ["b"] }),
    undefined,
    "--check",
    check,
  );
  expect(status).toMatchObject({
    reason: expect.stringContaining("cannot tell"),
    blame: { verdict: "flaky", nodes: [] },
  });
});
