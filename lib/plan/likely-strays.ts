import { memoise } from "../collections/memoise";
import { Claims } from "./claims";
import { lockfileOf } from "./companions";
import type { Finding } from "./finding";
import type { Plan, PlanNode, Scope } from "./plan";
import { mayWrite, namesOneFile, scopeMatches } from "./scope";
import { learnTestPairs, mayHoldTestOf, type TestPairs } from "./test-pairs";
import { agentsByWave } from "./waves";

type Warning = Pick<Finding, "code" | "message" | "remedy" | "fix">;

/**
 * Warnings about the files that agents will probably touch without owning them, and about rows
 * that the repository contradicts. Nothing is said of a repository whose files are not given.
 */
export function likelyStrays(
  plan: Plan,
  filesByRepo: Record<string, ReadonlySet<string>>,
): Finding[] {
  const repos = new Map(
    Object.entries(filesByRepo).map(([repo, files]) => [repo, { files, pairs: pairsIn(files) }]),
  );
  const findings: Finding[] = [];
  const earlier = new Claims();

  for (const wave of agentsByWave(plan.nodes).values()) {
    const claims = new Claims();
    wave.forEach((node) => claims.add(node));
    const isFree = (repo: string, path: string): boolean => {
      const scope: Scope = { repo, path, syntax: "path" };
      return !claims.has(scope) && mayWrite([scope], plan.offLimits, repo, path);
    };

    for (const node of wave) {
      for (const scope of node.owns.filter(namesOneFile)) {
        const repo = repos.get(scope.repo);
        if (!repo) continue;
        const isPlanned = [...earlier.against(scope)].some((claim) =>
          scopeMatches(claim.scope, scope.repo, scope.path),
        );
        const companions = [
          ...(node.role === "scaffold" ? [] : testWarnings(node, scope, repo.pairs, wave, isFree)),
          ...lockfileWarnings(node, scope, repo.files, isFree),
        ];
        const warnings = [
          ...(isPlanned ? [] : actionWarnings(node, scope, repo.files)),
          ...companions,
        ];
        const where = { node: node.id, line: scope.line ?? node.line };
        findings.push(
          ...warnings.map((warning): Finding => ({ ...warning, severity: "warning", ...where })),
        );
      }
    }
    wave.forEach((node) => earlier.add(node));
  }
  return findings;
}

type IsFree = (repo: string, path: string) => boolean;

const pairsIn = memoise<ReadonlySet<string>, TestPairs>(learnTestPairs);

function testWarnings(
  node: PlanNode,
  { repo, path, action }: Scope,
  pairs: TestPairs,
  wave: PlanNode[],
  isFree: IsFree,
): Warning[] {
  const warning = (test: string, message: string): Warning => ({
    code: "TEST-UNOWNED",
    message,
    remedy: `Give ${test} to ${node.id}.`,
    fix: { repo, path: test },
  });
  const existing = pairs.testsOf.get(path);
  if (existing) {
    return existing
      .filter((test) => isFree(repo, test))
      .map((test) =>
        warning(test, `${node.id} owns ${path}, but nobody in its wave owns its test, ${test}.`),
      );
  }

  const usual = action !== "delete" && pairs.usualPlaceFor(path);
  if (!usual || !isFree(repo, usual)) return [];
  const isPlanned = wave.some(({ owns }) =>
    owns.some((scope) => scope.repo === repo && mayHoldTestOf(scope.path, path)),
  );
  if (isPlanned) return [];
  return [
    warning(
      usual,
      `${node.id} owns ${path}. A test for it would go in ${usual}, which nobody in its wave owns.`,
    ),
  ];
}

function lockfileWarnings(
  node: PlanNode,
  { repo, path }: Scope,
  files: ReadonlySet<string>,
  isFree: IsFree,
): Warning[] {
  const lockfile = lockfileOf(path, files);
  if (!lockfile || mayWrite(node.owns, [], repo, lockfile)) return [];
  const message = `${node.id} owns ${path} but not ${lockfile}, which changes with its dependencies.`;
  const advice = isFree(repo, lockfile)
    ? { remedy: `Give ${lockfile} to ${node.id}.`, fix: { repo, path: lockfile } }
    : { remedy: "Leave changes of dependencies to whoever may write the lockfile." };
  return [{ code: "LOCKFILE-UNOWNED", message, ...advice }];
}

function actionWarnings(
  { id }: PlanNode,
  { path, action }: Scope,
  files: ReadonlySet<string>,
): Warning[] {
  if (action === undefined || (action === "new") !== files.has(path)) return [];
  if (action === "new") {
    const message = `${id} is to create ${path}, which already exists.`;
    return [
      {
        code: "FILE-EXISTS",
        message,
        remedy: 'Check that the work is not done already, or mark the file "modify".',
      },
    ];
  }
  const message = `${id} is to ${action} ${path}, which does not exist.`;
  return [
    {
      code: "FILE-MISSING",
      message,
      remedy: "Check the path, and that the plan is meant for this commit.",
    },
  ];
}
