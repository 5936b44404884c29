import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { launch, scratchPool, useTemporal } from "./fixtures";
import { startTlsFront } from "./tls-front";

const server = useTemporal();

test("both sides connect with TLS and a key, which neither the store nor an agent gets", async () => {
  const { pool, project } = scratchPool(server);
  const front = await startTlsFront(server, project.root, "the-right-key");
  onTestFinished(front.close);
  pool.flags = pool.flags.with(1, front.address);

  const wrong = { ...front.env, TEMPORAL_API_KEY: "the-wrong-key" };
  await expect(pool.add("north", { env: wrong })).rejects.toThrow(/cannot be used.*unauthorized/s);
  await pool.add("north", { env: front.env });
  Object.assign(project.env, wrong);
  const { run, resting } = await launch(pool, { a: ["a"] }, 'echo "[$TEMPORAL_API_KEY]" > a');
  expect(await resting).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("Request unauthorized"),
    nodes: [{ attempts: 0 }],
  });

  Object.assign(project.env, front.env);
  const { state, branch } = await project.json("resume", run);
  expect([state, project.git("show", `${branch}:a`)]).toEqual(["done", "[]"]);
  const search = await execa("grep", ["-rl", "the-right-key", project.home], { reject: false });
  expect(search.exitCode).toBe(1);
});

test.each([
  ["a namespace that does not exist", ["--temporal-namespace", "nowhere"], /nowhere is not found/],
  ["TLS to a server without it", ["--temporal-tls"], /Temporal at .* cannot be used/],
])("%s blocks the run before anything is pushed or counted", async (_, flags, reason) => {
  const { pool } = scratchPool(server);
  const { resting } = await launch(pool, { a: ["a"] }, "true", ...flags);
  expect(await resting).toMatchObject({
    state: "blocked",
    reason: expect.stringMatching(reason),
    nodes: [{ attempts: 0 }],
  });
  expect(pool.strayRefs()).toEqual([]);
});

test("a worker in a clone of another repository says so, and starts no agent", async () => {
  const { pool } = scratchPool(server);
  const { pool: other } = scratchPool(server);
  other.flags = pool.flags;
  await other.add("elsewhere");
  const { resting } = await launch(pool, { a: ["a"] }, 'echo \'{"type":"call","name":"x"}\'');
  expect(await resting).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("On elsewhere: The job is not on its git remote origin"),
    nodes: [{ calls: null }],
  });
});
