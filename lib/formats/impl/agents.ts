import { SCAFFOLD_STEP } from "../../plan/gates";
import { CURRENT_REPO, type PlanNode, type Scope } from "../../plan/plan";
import { normalisePath } from "../../plan/scope";
import { listed } from "../../text/list";
import type { Findings } from "../findings";
import { checkOwnsSomething, soundScopes } from "../graph-rules";
import { stated } from "../reading";
import { entriesOf, present } from "../shape";
import { readWorker } from "../worker";
import type { OwnershipTable, Row } from "./ownership";
import type { Impl } from "./schema";

/** The agents of every wave, each owning both its own list and its rows of the table. */
export function readAgents(impl: Impl, table: OwnershipTable, findings: Findings): PlanNode[] {
  return entriesOf(impl.waves).flatMap(([waveIndex, wave]) =>
    entriesOf(wave.agents).map(([index, agent]) => {
      const at = ["waves", waveIndex, "agents", index];
      const id = agent.id ?? `agent ${waveIndex + 1}.${index + 1}`;
      const rows = table.rowsOf(id);
      const files = entriesOf(agent.files).map(([position, path]) => ({
        path,
        line: findings.lineOf([...at, "files", position]),
      }));
      const node = stated<PlanNode>({
        id,
        kind: "agent",
        declared: true,
        role: wave.type === "integration" ? "integrator" : "builder",
        wave: wave.number ?? waveIndex + 1,
        deps: [
          ...present(agent.dependencies),
          // One of an agent's files may well need another of its own.
          ...rows.flatMap(({ dependsOn }) => dependsOn).filter((dep) => dep !== id),
        ],
        task: agent.task ?? "",
        owns: [],
        where: "worktree",
        line: findings.lineOf(at),
        worker: readWorker(agent.worker, id, at, findings),
        model: agent.model || undefined,
      });
      const scopes = joinLists(node, rows, files, table, findings);
      if (scopes.length === 0) checkOwnsSomething(node, findings);
      checkRowWaves(node, rows, findings);
      return { ...node, owns: soundScopes(id, scopes, findings) };
    }),
  );
}

function joinLists(
  node: PlanNode,
  rows: Row[],
  files: { path: string; line: number }[],
  table: OwnershipTable,
  findings: Findings,
): Scope[] {
  const inRows = rows.map(({ scope }) => scope);
  const missingFrom = <Entry extends { path: string }>(
    others: { path: string }[],
    entries: Entry[],
  ): Entry[] => {
    const paths = new Set(others.map(({ path }) => normalisePath(path)));
    return entries.filter(({ path }) => !paths.has(normalisePath(path)));
  };
  const onlyListed = missingFrom(inRows, files);
  const warnOf = (entries: { path: string; line?: number }[], has: string, lacks: string): void => {
    if (entries.length === 0) return;
    const paths = entries.map(({ path }) => path);
    const message = `${has} gives ${node.id} ${listed(paths, 5)}, but ${lacks} does not. It owns both lists.`;
    findings.warn(
      "OWNERSHIP-MISMATCH",
      { node: node.id, line: entries[0]?.line },
      message,
      "Make the two agree.",
    );
  };
  warnOf(onlyListed, "Its own list", "file_ownership");
  warnOf(missingFrom(files, inRows), "file_ownership", "its own list");

  const [soleRepo, another] = new Set(inRows.map(({ repo }) => repo));
  const repoOf = (path: string): string =>
    (another ? undefined : soleRepo) ?? table.repoOf(path) ?? CURRENT_REPO;
  return [
    ...inRows,
    ...onlyListed.map((file): Scope => ({ ...file, repo: repoOf(file.path), syntax: "path" })),
  ];
}

function checkRowWaves(node: PlanNode, rows: Row[], findings: Findings): void {
  const row = rows.find(({ wave }) => wave !== undefined && wave !== node.wave);
  if (!row) return;
  const message = `file_ownership puts ${node.id} in wave ${row.wave}, but it is listed, and will run, in wave ${node.wave}.`;
  findings.warn(
    "OWNERSHIP-MISMATCH",
    { node: node.id, line: row.scope.line },
    message,
    "Make the two agree.",
  );
}

/** Turns each dependency, however it is written, into the id of a node that comes earlier. */
export function resolveDependencies(
  nodes: PlanNode[],
  table: OwnershipTable,
  findings: Findings,
): PlanNode[] {
  const waves = new Map(nodes.map(({ id, wave }) => [id, wave ?? 0]));
  return nodes.map((node) => {
    const subject = { node: node.id, line: node.line };
    const wave = node.wave ?? 0;
    const deps = [...new Set(node.deps)].flatMap((written) => {
      if (waves.has(written)) return written;
      if (table.isScaffoldOwner(written)) return waves.has(SCAFFOLD_STEP) ? SCAFFOLD_STEP : [];
      // Scouts also write "A:pkg/types.go", or only the file.
      const [prefix = ""] = written.split(":");
      if (waves.has(prefix)) return prefix === node.id ? [] : prefix;
      if (!/[/.]/.test(written)) return written;
      return table
        .ownersOf(written)
        .filter((id) => id !== node.id && (waves.get(id) ?? Infinity) <= wave);
    });

    const inOrder = [...new Set(deps)].filter((dep) => {
      const theirs = waves.get(dep) ?? -1;
      if (theirs > wave) {
        const message = `${node.id} in wave ${wave} depends on ${dep} in wave ${theirs}, which waits for it.`;
        findings.error("DEPENDS-CYCLE", subject, message, `Move ${dep} to an earlier wave.`);
      } else if (theirs === wave && dep !== node.id) {
        const message = `${node.id} depends on ${dep} in its own wave, so it starts later, on top of that work.`;
        findings.warn(
          "DEPENDS-SAME-WAVE",
          subject,
          message,
          `Move ${node.id} to the next wave to review ${dep} first.`,
        );
      }
      return theirs <= wave;
    });
    return { ...node, deps: inOrder };
  });
}
