import { addMergesAndGates } from "../../plan/gates";
import { CURRENT_REPO, type Plan } from "../../plan/plan";
import { leavesRepository, normalisePath } from "../../plan/scope";
import { withIntegrationAgents } from "../../plan/wiring";
import type { Findings } from "../findings";
import { checkCycles, checkOverlaps, withKnownDeps, withUniqueIds } from "../graph-rules";
import { emptyPlan, stated, type ReadOptions } from "../reading";
import { entriesOf, present, readShape } from "../shape";
import { limitNodes } from "../source/limits";
import { partOf, type Path } from "../source/source";
import { readAgents, resolveDependencies } from "./agents";
import { readChecks } from "./checks";
import { readCoveredList } from "./covers";
import { readDossier } from "./dossier";
import { OwnershipTable } from "./ownership";
import { Repos } from "./repos";
import { readScaffolds } from "./scaffolds";
import { implSchema, type Impl } from "./schema";

/** The keys that decide what runs. A wrong value under any other costs only that value. */
const DECISIVE =
  /^(title|feature_slug|verdict|file_ownership|waves|task_list|quality_gates|(test|lint)_command)$/;
const DESCRIPTIVE = /^(action|type|level|description|timing)$/;

export function readImpl(findings: Findings, text: string, options: ReadOptions): Plan {
  const impl = readShape(implSchema, findings, {
    judge: (path) => ({ code: "SCHEMA", severity: isDecisive(path) ? "error" : "warning" }),
    nodeAt: (path) =>
      path[2] === "agents" && partOf(findings.source, [...path.slice(0, 4), "id"]).value,
  });
  limitNodes(present(impl.waves).flatMap(({ agents }) => agents ?? []).length);

  const repos = new Repos(impl, options.currentRepo);
  const table = new OwnershipTable(impl, repos, findings);
  const { files, step } = readScaffolds(impl, table, repos, findings);
  const agents = withUniqueIds(readAgents(impl, table, findings), findings);
  const resolved = resolveDependencies([...(step ? [step] : []), ...agents], table, findings);
  const nodes = withKnownDeps(resolved, findings);
  checkCycles(nodes, findings);
  checkOverlaps(nodes, findings);
  checkVerdict(impl, agents.length, findings);

  const wiring = readWiring(impl, table);
  const connectors = readConnectors(impl, table, repos, findings);
  const plan = emptyPlan("impl", impl.feature_slug);
  return stated({
    ...plan,
    title: impl.title ?? plan.title,
    nodes: addMergesAndGates(withIntegrationAgents(nodes, { wiring, connectors })),
    ...readChecks(impl, nodes, repos, findings),
    dossier: readDossier(impl, files, text),
    wiring,
    connectors,
    reactions: Object.entries(impl.reactions ?? {}).flatMap(([failure, reaction]) =>
      reaction?.action
        ? stated({ failure, action: reaction.action, maxAttempts: reaction.max_attempts })
        : [],
    ),
    taskList: readCoveredList(impl, findings, options),
    issue: /^https?:\/\/\S+$/.exec(impl.source_issue ?? "")?.[0],
    repos: repos.others,
    currentRepoName: repos.currentName,
  });
}

function isDecisive(path: Path): boolean {
  return DECISIVE.test(String(path[0])) && !DESCRIPTIVE.test(String(path.at(-1)));
}

function checkVerdict(impl: Impl, agents: number, findings: Findings): void {
  if (impl.verdict === "NOT_SUITABLE") {
    const message = "The scout judged this work not suitable for parallel agents.";
    findings.error(
      "NOT-SUITABLE",
      { path: ["verdict"] },
      message,
      "Follow the alternative in its assessment.",
    );
  } else if (agents === 0) {
    findings.error(
      "SCHEMA",
      { path: ["waves"] },
      "No wave has an agent.",
      'List the agents under "waves".',
    );
  }
}

function readWiring(impl: Impl, table: OwnershipTable): Plan["wiring"] {
  return present(impl.wiring).flatMap(
    ({ symbol, defined_in, must_be_called_from, agent, wave }) => {
      if (!symbol || !defined_in || !must_be_called_from) return [];
      return stated({
        repo: table.repoOf(must_be_called_from) ?? table.repoOf(defined_in) ?? CURRENT_REPO,
        symbol,
        definedIn: normalisePath(defined_in),
        calledFrom: normalisePath(must_be_called_from),
        node: agent,
        wave,
      });
    },
  );
}

function readConnectors(
  impl: Impl,
  table: OwnershipTable,
  repos: Repos,
  findings: Findings,
): Plan["connectors"] {
  return entriesOf(impl.integration_connectors).flatMap(
    ([index, { file = "", reason = "", repo }]) => {
      const path = normalisePath(file);
      const line = findings.lineOf(["integration_connectors", index]);
      if (leavesRepository(path)) {
        const message = `The connector ${file} is outside the repository's files, and is left out.`;
        findings.warn(
          "PATH-OUTSIDE",
          { line },
          message,
          "Write it relative to the repository's root.",
        );
        return [];
      }
      const home = repo ? repos.resolve(repo) : (table.repoOf(path) ?? CURRENT_REPO);
      return path ? { repo: home, path, syntax: "path" as const, line, reason } : [];
    },
  );
}
