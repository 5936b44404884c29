import { Claims } from "./claims";
import { lockfileOf, testPlacesOf } from "./companions";
import type { Finding } from "./finding";
import type { Plan, PlanNode, Scope } from "./plan";
import { mayWrite, namesOneFile, scopeMatches } from "./scope";
import { agentsByWave } from "./waves";

type Warning = Pick<Finding, "code" | "message" | "remedy" | "fix">;

/** One pair of a source and its test may be chance. */
const PAIRS_IN_A_CONVENTION = 2;

/**
 * Warnings about the files that agents will probably touch without owning them, and about rows
 * that the repository contradicts. Nothing is said of a repository whose files are not given.
 */
export function likelyStrays(
  plan: Plan,
  filesByRepo: Record<string, ReadonlySet<string>>,
): Finding[] {
  const repos = new Map(
    Object.entries(filesByRepo).map(([repo, files]) => [
      repo,
      { files, habits: countConventions(files) },
    ]),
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
          ...(node.role === "scaffold"
            ? []
            : testWarnings(node, scope, repo.files, repo.habits, isFree)),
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

const counted = new WeakMap<ReadonlySet<string>, Map<string, number>>();

/** How many of a repository's sources have their test where each convention would put it. */
function countConventions(files: ReadonlySet<string>): Map<string, number> {
  const known = counted.get(files);
  if (known) return known;
  const counts = new Map<string, number>();
  counted.set(files, counts);
  for (const file of files) {
    const convention = testPlacesOf(file).find(({ path }) => files.has(path))?.convention;
    if (convention) counts.set(convention, (counts.get(convention) ?? 0) + 1);
  }
  return counts;
}

function testWarnings(
  node: PlanNode,
  { repo, path, action }: Scope,
  files: ReadonlySet<string>,
  habits: Map<string, number>,
  isFree: IsFree,
): Warning[] {
  const places = testPlacesOf(path);
  const existing = [...new Set(places.map((place) => place.path))].filter((test) =>
    files.has(test),
  );
  const warning = (test: string, message: string): Warning => ({
    code: "TEST-UNOWNED",
    message,
    remedy: `Give ${test} to ${node.id}.`,
    fix: { repo, path: test },
  });
  if (existing.length > 0) {
    return existing
      .filter((test) => isFree(repo, test))
      .map((test) =>
        warning(test, `${node.id} owns ${path}, but nobody in its wave owns its test, ${test}.`),
      );
  }

  if (action === "delete" || places.some((place) => !isFree(repo, place.path))) return [];
  const uses = ({ convention }: { convention: string }): number => habits.get(convention) ?? 0;
  const [usual] = places.toSorted((a, b) => uses(b) - uses(a));
  // Go leaves no choice of where a test goes, so it needs no evidence.
  if (!usual || (uses(usual) < PAIRS_IN_A_CONVENTION && !path.endsWith(".go"))) return [];
  return [
    warning(
      usual.path,
      `${node.id} owns ${path}. A test for it would go in ${usual.path}, which nobody in its wave owns.`,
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
