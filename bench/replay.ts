// Replays recorded waves: real paths, generated contents, no model.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { Project } from "../e2e/support/project";
import type { Figure } from "./measure";

interface Agent {
  id: string;
  owns: string[];
  changed: Record<string, "A" | "M" | "D">;
  outside: string[];
}

type Count = (name: string, amount?: number) => void;

/** A worker that makes the changes filed under its node's name. */
const REPLAYER = `node -e '
const fs = require("fs"), { WAVEGATE_NODE: node, SHARED } = process.env;
for (const [file, text] of Object.entries(require(SHARED + "/edits.json")[node])) {
  fs.mkdirSync(require("path").dirname(file), { recursive: true });
  text === null ? fs.rmSync(file, { force: true }) : fs.writeFileSync(file, text);
}'`;

const BASE_LINES = Array.from({ length: 100 }, (_, line) => `line ${line}`);
const mark = (agent: Agent): string => `changed by ${agent.id}.`;

/** Each agent edits its own part of a file, which is the kindest case for `git merge`. */
function editsOf(agent: Agent, index: number): Record<string, string | null> {
  const modified = `${BASE_LINES.with(index * 10, mark(agent)).join("\n")}\n`;
  const texts = { A: `${mark(agent)}\n`, M: modified, D: null };
  return Object.fromEntries(Object.entries(agent.changed).map(([file, how]) => [file, texts[how]]));
}

function projectFor(agents: Agent[]): Project {
  const changes = agents.flatMap(({ changed }) => Object.entries(changed));
  const added = changes.filter(([, how]) => how === "A").map(([file]) => file);
  const owned = agents
    .flatMap(({ owns }) => owns)
    .filter((file) => !/[*]|\/$/.test(file) && !added.includes(file));
  const existing = [...changes.filter(([, how]) => how !== "A").map(([file]) => file), ...owned];
  const files = existing.filter((file) => !existing.some((other) => other.startsWith(`${file}/`)));
  return new Project({
    ".base": "",
    ...Object.fromEntries(files.map((file) => [file, `${BASE_LINES.join("\n")}\n`])),
  });
}

function holds(project: Project, ref: string, agent: Agent, file: string): boolean {
  const exists = project.git("--literal-pathspecs", "ls-tree", ref, "--", file) !== "";
  if (agent.changed[file] === "D") return !exists;
  return exists && project.git("show", `${ref}:${file}`).includes(mark(agent));
}

function missingFrom(project: Project, ref: string, agents: Agent[]): [Agent, string][] {
  return agents.flatMap((agent) =>
    Object.keys(agent.changed).flatMap((file): [Agent, string][] =>
      holds(project, ref, agent, file) ? [] : [[agent, file]],
    ),
  );
}

function apply(project: Project, agent: Agent, index: number): void {
  for (const [file, text] of Object.entries(editsOf(agent, index))) {
    if (text === null) rmSync(`${project.dir}/${file}`, { force: true });
    else project.write({ [file]: text });
  }
}

function commitAll(project: Project): void {
  project.git("add", "--all", "--force");
  project.git("commit", "--quiet", "--allow-empty", "--message", "Work");
}

/** Every agent read its files when the wave began, and writes them back whole. */
function inSharedCheckout(project: Project, agents: Agent[], count: Count): void {
  project.git("switch", "--quiet", "--create", "shared", "main");
  agents.forEach((agent, index) => apply(project, agent, index));
  commitAll(project);
  count(
    "Shared checkout: changes silently overwritten",
    missingFrom(project, "HEAD", agents).length,
  );
  count(
    "Shared checkout: straying agents unnoticed",
    agents.filter(({ outside }) => outside.length > 0).length,
  );
}

function withGitMerge(project: Project, agents: Agent[], count: Count): void {
  agents.forEach((agent, index) => {
    project.git("switch", "--quiet", "--create", `agent-${index}`, "main");
    apply(project, agent, index);
    commitAll(project);
  });
  project.git("switch", "--quiet", "--create", "merged", "main");
  const merged = agents.filter((_, index) => {
    try {
      project.git("merge", "--quiet", "--no-ff", "--no-edit", `agent-${index}`);
      return true;
    } catch {
      project.git("merge", "--abort");
      return false;
    }
  });
  count("git merge: waves merged", Number(merged.length === agents.length));
  count("git merge: conflicts", agents.length - merged.length);
  count("git merge: changes silently overwritten", missingFrom(project, "HEAD", merged).length);
  count(
    "git merge: straying agents merged unnoticed",
    merged.filter(({ outside }) => outside.length > 0).length,
  );
}

function countForesight(
  agents: Agent[],
  findings: { node: string; fix?: { path: string } }[],
  count: Count,
): void {
  const suggestions = findings.flatMap(({ node, fix }) => (fix ? { node, path: fix.path } : []));
  const cameTrue = suggestions.filter(({ node, path }) =>
    agents.find(({ id }) => id === node)?.outside.includes(path),
  );
  count("Review: stray files foreseen", cameTrue.length);
  count("Review: needless suggestions", suggestions.length - cameTrue.length);
}

function writePlan(project: Project, agents: Agent[]): void {
  const edits = Object.fromEntries(agents.map((agent, index) => [agent.id, editsOf(agent, index)]));
  const waves = [
    { number: 1, agents: agents.map(({ id, owns }) => ({ id, task: "Replay.", files: owns })) },
  ];
  project.write({
    "../shared/edits.json": JSON.stringify(edits),
    "../plan.yaml": JSON.stringify({
      title: "Replay",
      feature_slug: "replay",
      verdict: "SUITABLE",
      waves,
    }),
  });
}

async function throughWavegate(project: Project, agents: Agent[], count: Count): Promise<void> {
  countForesight(agents, (await project.json("run", "../plan.yaml", "--dry-run")).findings, count);

  let status = await project.start("../plan.yaml", REPLAYER);
  count("Wavegate: waves merged without a decision", Number(status.state === "done"));
  const nodes = new Map<string, { outside: string[]; ref: string }>(
    status.nodes.map((node) => [node.id, node]),
  );
  const dropped: string[] = [];
  for (const agent of agents) {
    const { outside, ref } = nodes.get(agent.id) ?? assert.fail(`${agent.id} is not in the run.`);
    const missed = agent.outside.filter((file) => !outside.includes(file));
    count(
      "Wavegate: straying agents caught",
      Number(agent.outside.length > 0 && missed.length === 0),
    );
    count("Wavegate: stray files missed", missed.length);
    count("Wavegate: false alarms", outside.filter((file) => !agent.outside.includes(file)).length);
    count("Wavegate: changes lost", missingFrom(project, ref, [agent]).length);

    // The person grants what can be granted, and drops what another agent owns or also changed.
    const contested = outside.filter((file) =>
      agents.some(
        (other) =>
          other !== agent &&
          (other.owns.includes(file) ||
            (file in other.changed && !dropped.includes(`${other.id}:${file}`))),
      ),
    );
    dropped.push(...contested.map((file) => `${agent.id}:${file}`));
    const free = outside.filter((file) => !contested.includes(file));
    for (const [decision, files] of [
      ["drop", contested],
      ["grant", free],
    ] as const) {
      if (files.length === 0) continue;
      status = await project.json(decision, status.run, agent.id, ...files);
      assert.equal(status.error, undefined);
      count("Wavegate: decisions needed");
    }
  }
  const overwritten = missingFrom(project, status.branch, agents).filter(
    ([{ id }, file]) => !dropped.includes(`${id}:${file}`),
  );
  count("Wavegate: waves merged in the end", Number(status.state === "done"));
  count("Wavegate: changes silently overwritten", overwritten.length);
  count("Wavegate: changes dropped by a decision, and kept under a ref", dropped.length);
}

/** An agent strayed into a file that another owns or also changed. */
function holdsCollision(agents: Agent[]): boolean {
  return agents.some(({ id, outside }) =>
    agents.some(
      (other) =>
        other.id !== id &&
        outside.some((file) => other.owns.includes(file) || file in other.changed),
    ),
  );
}

async function withClaims(project: Project, agents: Agent[], count: Count): Promise<void> {
  const status = await project.start("../plan.yaml", REPLAYER, "--claim", "free");
  assert.match(status.state, /^(done|blocked)$/);
  const [stopped, collides] = [status.state === "blocked", holdsCollision(agents)];
  count("Data: waves with a collision", Number(collides));
  count("Wavegate: with claims, waves stopped", Number(stopped));
  count("Wavegate: with claims, collisions missed", Number(collides && !stopped));
  count(
    "Wavegate: with claims, files claimed",
    status.nodes.flatMap(({ claimed }) => claimed).length,
  );
  count(
    "Wavegate: with claims, changes lost",
    stopped ? 0 : missingFrom(project, status.branch, agents).length,
  );
}

type Way = (project: Project, agents: Agent[], count: Count) => Promise<void> | void;

async function replay(file: string, ways: Way[]): Promise<Figure[]> {
  const totals = new Map<string, number>();
  const count: Count = (name, amount = 1) => totals.set(name, (totals.get(name) ?? 0) + amount);
  for (const { agents } of JSON.parse(readFileSync(file, "utf8")) as { agents: Agent[] }[]) {
    count("Data: waves");
    count("Data: agents", agents.length);
    count("Data: straying agents", agents.filter(({ outside }) => outside.length > 0).length);
    count("Data: stray files", agents.flatMap(({ outside }) => outside).length);
    const project = projectFor(agents);
    writePlan(project, agents);
    for (const way of ways) await way(project, agents, count);
    await project.remove();
  }
  const mustBeZero = /^Wavegate: .*(missed|alarms|lost|overwritten)$/;
  return [...totals].map(([name, total]) => ({
    name,
    value: String(total),
    ...(mustBeZero.test(name) && { met: total === 0 }),
  }));
}

export function benchReplay(file: string): Promise<Figure[]> {
  return replay(file, [throughWavegate, inSharedCheckout, withGitMerge]);
}

export function benchClaims(file: string): Promise<Figure[]> {
  return replay(file, [withClaims]);
}
