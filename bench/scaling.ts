// Each case is a whole command, at one size and at ten times that size.
import assert from "node:assert/strict";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import type { Project } from "../e2e/support/project";
import { duration, median, ratio, repeat, timed, type Figure } from "./measure";
import { INSTANT, planOf, repositoryOf } from "./sample";

const ROUNDS = 3;
const MOST = 12;

/** Preloaded into the command and its runner. */
const NOTE_PEAK = `process.on("exit", () => require("fs").appendFileSync(
  process.env.SHARED + "/peaks", process.resourceUsage().maxRSS + "\\n"))`;

interface Case {
  name: string;
  size: number;
  prepare(size: number): Promise<{ project: Project; command(): Promise<unknown> }>;
}

const CASES: Case[] = [
  {
    name: "nodes, validate",
    size: 500,
    async prepare(size) {
      const project = repositoryOf(1);
      const plan = planOf(project, size / 10, 10);
      return { project, command: async () => assert((await project.json("validate", plan))[0].ok) };
    },
  },
  { name: "nodes, one wave", size: 32, prepare: async (size) => oneWave(100, size) },
  { name: "files, one wave", size: 1_000, prepare: async (size) => oneWave(size, 8) },
  { name: "events, status", size: 10_000, prepare: longLog },
];

function oneWave(files: number, nodes: number): Awaited<ReturnType<Case["prepare"]>> {
  const project = repositoryOf(files);
  const plan = planOf(project, nodes, 1);
  const command = async (): Promise<void> =>
    assert.equal((await project.start(plan, INSTANT)).state, "done");
  return { project, command };
}

/** A real run, whose first event of spend is then stored many times over. */
async function longLog(events: number): ReturnType<Case["prepare"]> {
  const project = repositoryOf(1);
  const worker = `echo '{"type":"usage","tokens":1}'; sleep 0.5; ${INSTANT}`;
  const { run } = await project.start(planOf(project, 8, 1), worker);
  const store = await new PrismaLibSql({ url: `file:${project.home}/store.db` }).connect();
  await store.executeScript(`
    CREATE TEMP TABLE spend AS SELECT seq, body FROM Event WHERE body LIKE '%attempt.spent%' LIMIT 1;
    UPDATE Event SET seq = seq + ${events} WHERE seq > (SELECT seq FROM spend);
    WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < ${events})
    INSERT INTO Event SELECT '${run}', seq + n, body FROM spend, copy;`);
  await store.dispose();
  const command = async (): Promise<void> =>
    assert.equal((await project.json("status", run)).state, "done");
  return { project, command };
}

async function measure({ prepare }: Case, size: number): Promise<{ ms: number; mb: number }> {
  const { project, command } = await prepare(size);
  project.write({ "../shared/peak.cjs": NOTE_PEAK });
  Object.assign(project.env, { NODE_OPTIONS: `--require ${project.shared}/peak.cjs` });
  const times = await repeat(ROUNDS, async () => {
    const { ms } = await timed(command);
    await project.cli("clean");
    return ms;
  });
  const peaks = project.read("../shared/peaks").trim().split("\n").map(Number);
  await project.remove();
  return { ms: median(times), mb: Math.round(Math.max(...peaks) / 1024) };
}

export async function scale(each: Case): Promise<Figure> {
  const [small, large] = [await measure(each, each.size), await measure(each, each.size * 10)];
  return {
    name: `${each.size} to ${each.size * 10} ${each.name}`,
    value:
      `${duration(small.ms)} to ${duration(large.ms)} (${ratio(large.ms, small.ms)}), ` +
      `${small.mb} MB to ${large.mb} MB (${ratio(large.mb, small.mb)})`,
    met: large.ms <= MOST * small.ms && large.mb <= MOST * small.mb,
  };
}

export async function benchScaling(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const each of CASES) figures.push(await scale(each));
  return figures;
}
