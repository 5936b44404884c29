import { Connection } from "@temporalio/client";
import { expect, test } from "vitest";
import { agent, design, lines, row, sh, wave, worker } from "../designs/design";
import { needsSandbox } from "../support/needs";
import { until } from "../support/project";
import { nodeOf } from "../support/scratch";
import { HELD, launch, release, scratchPool, untilHeld, useTemporal } from "./fixtures";
import { watch } from "./pool";
import { NAMESPACE } from "./temporal-server";

const server = useTemporal();

test("two machines run twelve nodes in two waves to the same tree as a local run", async () => {
  const { pool, project } = scratchPool(server);
  const machines = await Promise.all(
    ["north", "south"].map((name) => pool.add(name, { slots: 3 })),
  );
  project.commit({ seed: "not pushed by anyone\n" });
  const tasks = [1, 2, 3, 4, 5, 6].flatMap((n) => [
    [`a${n}`, [`first/a${n}`]],
    [`b${n}`, { files: [`second/b${n}`], deps: [`a${n}`] }],
  ]);
  const plan = project.plan(Object.fromEntries(tasks));
  const command = `mkdir -p first second
case $WAVEGATE_NODE in
  a*) { cat seed; echo $WAVEGATE_NODE; } > first/$WAVEGATE_NODE;;
  b*) cat first/* > second/$WAVEGATE_NODE; chmod +x second/$WAVEGATE_NODE;;
esac`;
  // The first six wait for each other, so that neither machine can take them all.
  const together = `touch $SHARED/$WAVEGATE_NODE; until [ $(ls $SHARED | wc -l) -ge 6 ]; do sleep 0.2; done`;

  const gate = await project.start(plan, `${together}; ${command}`, ...pool.flags);
  expect(gate).toMatchObject({ state: "awaiting-continue", wave: 1 });
  expect(pool.strayRefs()).toEqual([]);
  const remote = await project.finish(gate);
  const local = await project.finish(await project.start(plan, command));

  const treeOf = ({ branch }) => project.git("rev-parse", `${branch}^{tree}`);
  expect([remote.state, treeOf(remote)]).toEqual(["done", treeOf(local)]);
  expect(project.git("show", `${remote.branch}:second/b1`).split("\n")).toHaveLength(12);
  expect(remote.nodes.map(({ attempts }) => attempts)).toEqual(Array(12).fill(1));
  expect(new Set(remote.nodes.map(({ machine }) => machine))).toEqual(new Set(["north", "south"]));
  expect(pool.strayRefs()).toEqual([]);
  for (const { dir } of machines) {
    expect(project.git("-C", dir, "for-each-ref", "refs/wavegate")).toBe("");
    expect(project.git("-C", dir, "status", "--porcelain")).toBe("");
  }
});

test("a run says what it will push, waits for a worker, shows its spend, and stops it", async () => {
  const { pool, project } = scratchPool(server);
  const plan = project.plan({ a: ["a"], b: ["b"] });
  const review = await project.cli("run", plan, "--command", HELD, ...pool.flags);
  expect(review.stdout).toContain("will be pushed to origin");
  expect(pool.strayRefs()).toEqual([]);

  const [run] = /sample-\w+/.exec(review.stdout);
  const approving = project.spawn(["approve", run]);
  const printed = watch(approving);
  expect(await printed("No remote worker is listening")).toContain(pool.flags.join(" "));
  const page = await project.pages();
  expect((await page(`/runs/${run}`)).html).toContain("No remote worker is listening");
  await pool.add("north");
  await printed("Every remote worker is busy");
  const busy = await project.json("status", run);
  const { id } = busy.nodes.find(({ machine }) => machine === "north");
  const pid = await untilHeld(project, run, id);
  await until(async () => (await project.json("status", run)).usd === 0.25);

  expect((await page(`/runs/${run}?node=${id}`)).html).toMatch(/Machine<.{0,200}>north</);

  const stopped = await project.json("stop", run);
  await approving;
  expect(stopped).toMatchObject({ state: "stopped", usd: 0.25 });
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  expect(project.git("show", `${nodeOf(stopped, id).ref}:${id}`)).toBe("1 north");
  expect(pool.strayRefs()).toEqual([]);

  for (const node of ["a", "b"]) release(project, node, 2);
  const { state, branch } = await project.json("resume", run);
  expect(state).toBe("done");
  expect(project.git("show", `${branch}:${id}`)).toBe("1 north\n2 north\nreleased");
});

test("the run's dollar ceiling ends workers that are each within it", async () => {
  const { pool, project } = scratchPool(server);
  await pool.add("north", { slots: 2 });
  const { resting } = await launch(pool, { a: ["a"], b: ["b"] }, HELD, "--max-usd", "0.4");
  expect(await resting).toMatchObject({ state: "over-budget", usd: 0.5 });
  for (const node of ["a", "b"]) {
    const pid = Number(project.read(`../shared/${node}.pid`));
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  }
});

test("what comes back is audited: a stray change, a failure and a malformed tree never merge", async () => {
  const { pool, project } = scratchPool(server);
  await pool.add("north", { slots: 3 });
  const command = `echo work > $WAVEGATE_NODE
case $WAVEGATE_NODE in
  stray) echo more >> README.md;;
  broken) exit 3;;
  malformed) printf '[submodule "x"]\\n path = x\\n url = -x\\n' > .gitmodules;;
esac`;
  const tasks = { stray: ["stray"], broken: ["broken"], malformed: ["malformed", ".gitmodules"] };
  const { run, resting } = await launch(pool, tasks, command);
  const status = await resting;
  expect(status).toMatchObject({ state: "blocked", head: status.base });
  expect(status.reason).toMatch(/malformed failed: The remote result is not valid.*gitmodulesUrl/);
  expect(nodeOf(status, "stray")).toMatchObject({ state: "out-of-scope", outside: ["README.md"] });
  expect(nodeOf(status, "broken")).toMatchObject({ state: "failed", attempts: 1 });

  await project.json("drop", run, "broken");
  await project.json("drop", run, "malformed");
  const { state, branch } = await project.json("drop", run, "stray", "README.md");
  expect([state, project.git("diff", "--name-only", "main", branch)]).toEqual(["done", "stray"]);
});

test("in the sandbox, with the machine's own secret, and none of it in Temporal", async () => {
  const { pool, project } = scratchPool(server);
  const secret = "login-of-the-north";
  const north = await pool.add("north", { env: { AGENT_TOKEN: secret } });
  const command = `: word-in-the-command
echo "$AGENT_TOKEN" | wc -c > a
touch ${north.dir}/escaped
seq -f "line %g of a long transcript" 5000
echo "logged in with $AGENT_TOKEN"
sleep 1`;
  needsSandbox();
  const tasks = { a: { files: ["a"], description: "word-in-the-brief" } };
  const flags = ["--sandbox", "on", "--setup", "echo set up with $AGENT_TOKEN"];
  const { run, resting } = await launch(pool, tasks, command, ...flags);
  const { branch } = await resting;
  expect(Number(project.git("show", `${branch}:a`))).toBe(secret.length + 1);
  expect(project.git("-C", north.dir, "status", "--porcelain")).toBe("");

  const { stdout } = await project.cli("logs", run, "a");
  expect(stdout.match(/^line \d+ of/gm)).toHaveLength(5000);
  expect(stdout).toContain("logged in with [masked]");

  const connection = await Connection.connect({ address: server.address });
  const activityId = /(\S+) a, attempt 1/.exec(await north.printed("finished"))[1] + "/a/1";
  const { info, input, outcome } = await connection.workflowService.describeActivityExecution({
    namespace: NAMESPACE,
    activityId,
    includeInput: true,
    includeOutcome: true,
    includeHeartbeatDetails: true,
  });
  await connection.close();
  const held = [input, outcome.result, info.heartbeatDetails]
    .flatMap((part) => part?.payloads ?? [])
    .map(({ data }) => Buffer.from(data).toString())
    .join();
  expect(held).toContain(run);
  expect(held).not.toMatch(new RegExp(`${secret}|word-in-the`));
  expect(held.length).toBeLessThan(10_000);
  expect(info.retryPolicy.maximumAttempts).toBe(1);
});

test("a plan over two repositories needs a clone of each", async () => {
  const { pool, project } = scratchPool(server);
  const { pool: libraryPool, project: library } = scratchPool(server);
  const plan = `${project.root}/IMPL.yaml`;
  const document = {
    title: "Two",
    feature_slug: "two",
    verdict: "SUITABLE",
    waves: [{ number: 1, agents: [{ id: "A", task: "Edit both.", files: [] }] }],
    file_ownership: [
      { file: "app", agent: "A", wave: 1 },
      { file: "lib", agent: "A", wave: 1, repo: "library" },
    ],
  };
  project.write({ [plan]: JSON.stringify(document) });
  const command = "echo new > app; echo new > ../library/lib";
  const lacking = await pool.add("north");
  const refused = await project.start(
    plan,
    command,
    "--repo",
    `library=${library.dir}`,
    ...pool.flags,
  );
  expect(refused.reason).toContain("On north: It has no clone of library");
  lacking.process.kill();
  expect(await lacking.process).toMatchObject({ exitCode: 0 });

  const clone = `${project.root}/library-clone`;
  project.git("clone", "--quiet", libraryPool.origin, clone);
  await pool.add("north", { flags: ["--repo", `library=${clone}`] });
  const { state, repos } = await project.json("resume", refused.run);
  expect([state, library.git("show", `${repos[1].branch}:lib`)]).toEqual(["done", "new"]);
  expect([...pool.strayRefs(), ...libraryPool.strayRefs()]).toEqual([]);
});

test("a design's agents travel, while its referee and scripts stay", async () => {
  const { pool, project } = scratchPool(server);
  await pool.add("north", { slots: 2 });
  const best = row("best", {
    swarm: 2,
    referee: { agentType: "sample-referee" },
    acceptance: [sh("grep -q 2 out/best")],
  });
  const file = design(project, [
    ...wave(best),
    agent("look", ["merge"], "reviewer", { where: "scratch" }),
  ]);
  const command = `echo "$WAVEGATE_ROLE \${MACHINE:-here}" >> $SHARED/places; ${worker({
    "builder:*": 'echo $WAVEGATE_CANDIDATE > "$file"',
    "referee:*": ":",
    "reviewer:*": "grep -q 2 out/best && touch scribble",
  })}`;
  const { state, reason, branch } = await project.finish(
    await project.start(file, command, ...pool.flags),
  );
  expect(state, reason).toBe("done");
  expect(project.git("diff", "--name-only", "main", branch)).toBe("out/best");
  expect(lines(project, "places")).toEqual([
    "builder north",
    "builder north",
    "referee here",
    "reviewer north",
  ]);
});
