// Usage: node scripts/run-typescript.mjs e2e/upgrade/make-fixture.ts NAME [RELEASE/bin/wavegate.js]
// Run it once for each release. A fixture that has been released is never made again.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Project, until } from "../support/project";
import { addLibrary, ANSWERS, OWNED, SAMPLE_FILES, SAMPLE_PLANS } from "../support/sample-plans";
import { FIXTURES, relocate, ROOT } from "./fixture";

const folder = `${FIXTURES}/${process.argv[2]}`;
if (existsSync(folder)) throw new Error(`${folder} exists.`);

const project = new Project(SAMPLE_FILES);
project.bin = process.argv[3] ?? project.bin;
const library = addLibrary(project);
library.commit("README.md", "# Library\n");

const WORKER = `${ANSWERS}
echo "Working on $WAVEGATE_NODE"; echo '{"type":"call","name":"write"}'
echo '{"type":"usage","usd":0.25,"tokens":100}'
for file in ${OWNED}; do echo "$WAVEGATE_RUN" >> "$file"; done`;

/** The first attempt of the first node behind a plan's first gate also does `action`. */
const troubled = (action) =>
  `${WORKER}\ncase $WAVEGATE_NODE.$WAVEGATE_ATTEMPT in c.1|C.1|fix.1) ${action} ;; esac`;
const HANGS = troubled(`echo $$ > "$SHARED/$WAVEGATE_RUN"; exec sleep 600`);

const decide = ({ run }, decision, ...args) => project.json(decision, run, ...args);
const proposed = async (plan) => project.json("status", await project.propose(plan, WORKER));
const waiting = (plan, worker = WORKER, ...flags) => project.start(plan, worker, ...flags);
const finished = async (...args) => project.finish(await waiting(...args));

async function working(plan) {
  let status = await waiting(plan, HANGS);
  const marker = `${project.shared}/${status.run}`;
  const pid = () => existsSync(marker) && Number(readFileSync(marker, "utf8"));
  await until(async () => {
    status = await decide(status, "status");
    if (status.state === "awaiting-continue") await decide(status, "continue", "--detach");
    return pid() && status.nodes.some(({ state, usd }) => state === "running" && usd);
  });
  const kill = () => [status.runnerPid, pid()].forEach((id) => process.kill(id, "SIGKILL"));
  return { ...status, kill };
}

async function interrupted(plan) {
  const status = await working(plan);
  status.kill();
  await until(async () => (await decide(status, "status")).state !== "running");
  return decide(status, "status");
}

/** A check that fails only where the run is first left, as when a service was down. */
async function red(plan, when) {
  const check = `! { test -e "$SHARED/down" && ${when}; }`;
  project.write({ "../shared/down": "" });
  return finished(plan, WORKER, "--check", check);
}

const ALL = Object.keys(SAMPLE_PLANS);
/** Each row: a name, its formats, the state in which the run is left, and how it gets there. */
const RUNS = [
  ["landed", ["impl"], "landed", async (plan) => decide(await finished(plan), "land")],
  ["proposed", ALL, "awaiting-approval", proposed],
  ["waiting", ALL, "awaiting-continue", waiting],
  ["done", ALL, "done", finished],
  ["rejected", ["contract"], "rejected", async (plan) => decide(await proposed(plan), "reject")],
  ["ended", ["impl", "design"], "ended", async (plan) => decide(await waiting(plan), "end")],
  ["straying", ["contract"], "blocked", (plan) => finished(plan, troubled("touch stray"))],
  ["failed", ["design"], "blocked", (plan) => finished(plan, troubled("exit 1"))],
  ["red-base", ["contract"], "blocked", (plan) => red(plan, "true")],
  ["red-wave", ["impl"], "blocked", (plan) => red(plan, "test -e red-wave-impl-A")],
  ["costly", ["contract"], "over-budget", (plan) => waiting(plan, WORKER, "--max-usd", "0.1")],
  [
    "amended",
    ["impl"],
    "awaiting-approval",
    async (plan) => decide(await waiting(plan), "amend", "--max-usd", "9", "--rerun", "A"),
  ],
  ["stopped", ["contract"], "stopped", async (plan) => decide(await working(plan), "stop")],
  ["interrupted", ["design"], "interrupted", interrupted],
];
for (const [name, formats, state, reach] of RUNS) {
  for (const format of formats) {
    const status = await reach(SAMPLE_PLANS[format](project, `${name}-${format}`));
    assert.equal(status.state, state, `${name}-${format}: ${status.error ?? status.reason}`);
  }
}

const answer = { answer: "yes", evidence: "See main.js." };
project.write({
  "../shared/scouted": JSON.stringify({
    title: "Greet",
    feature_slug: "greet",
    verdict: "SUITABLE",
    suitability_answers: Array(5).fill(answer),
    file_ownership: [{ file: "greet", agent: "A", wave: 1 }],
    waves: [{ number: 1, agents: [{ id: "A", task: "Greet.", files: ["greet"] }] }],
  }),
});
const scout = async (command, ...flags) => {
  const spends = `echo "Scouting"; echo '{"type":"usage","usd":0.5}'; ${command}`;
  const { exit, ...summary } = await project.json("scout", "Greet", "--command", spends, ...flags);
  return summary;
};
const scouts = [
  await scout(`cp "$SHARED/scouted" "$WAVEGATE_RESULT"`, "-o", "../scouted.yaml"),
  await scout("exit 1", "-o", "../unwritten.yaml"),
];
assert.deepEqual(
  scouts.map(({ state }) => state),
  ["planned", "failed"],
);

// Last, since the next command would notice that its runner has died.
const running = await working(SAMPLE_PLANS.impl(project, "running-impl"));
const statuses = [...(await project.json("status"))];
running.kill();

mkdirSync(folder, { recursive: true });
const portable = (value, indent) =>
  JSON.stringify(value, null, indent).replaceAll(project.root, ROOT);
const kept = readdirSync(project.root, { recursive: true })
  .filter((name) => /^(state\/(runs|work)\/|[^/]+\.(json|yaml)$)/.test(name))
  .map((name) => {
    const file = `${project.root}/${name}`;
    return [name, statSync(file).isFile() ? readFileSync(file, "latin1") : null];
  });
writeFileSync(`${folder}/folders.json.gz`, gzipSync(portable(Object.fromEntries(kept))));
writeFileSync(`${folder}/status.json`, portable(statuses, 2));
writeFileSync(`${folder}/scouts.json`, portable(scouts, 2));
project.git("bundle", "create", "--quiet", `${folder}/repository.bundle`, "--all");
library.git("bundle", "create", "--quiet", `${folder}/library.bundle`, "--all");
relocate(`${project.home}/store.db`, project.root, ROOT, `${folder}/store.db`);
await project.remove();
