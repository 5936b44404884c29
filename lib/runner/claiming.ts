import { worktreeOf, type Site } from "../attempt/site";
import { ignoredAmong } from "../git/differing";
import { listFiles } from "../git/repository";
import { includesPath, type RepoPath } from "../plan/outcome";
import { decideClaim, type ClaimRefusal } from "../run/policies/claims";
import { headOf } from "../run/proposal";
import { nodeRun, type Run } from "../run/run";
import type { ClaimAnswer } from "../workers/dispatch";
import type { Session } from "./session";

const REASONS: Partial<Record<ClaimRefusal["kind"], string>> = {
  protected: "It is protected, so only a person can give it to you.",
  "not-companion": "You may take only the tests, snapshots and lockfiles of your own files.",
};

const IGNORED = "Git ignores it, so a change to it would not be kept.";

/** Answers the guard of a running worker. The log decides, so of two that ask at once, one wins. */
export async function answerClaim(
  session: Session,
  { run, node, site }: { run: Run; node: string; site: Site },
  file: RepoPath,
): Promise<ClaimAnswer> {
  const { claim: policy } = run.proposal.settings;
  const tree = worktreeOf(site, file.repo);
  const existing =
    policy === "tests" ? await listFiles(tree.repo, headOf(run.heads, file.repo)) : [];
  const rawPath = Buffer.from(file.path).toString("latin1");
  const isIgnored = policy && (await ignoredAmong(tree, [rawPath])).length > 0;

  const has = (now: Run): boolean => includesPath(nodeRun(now, node).granted, file);
  const after = await session.record((now) => {
    const decided = !has(now) && !isIgnored && decideClaim(now, node, file, existing);
    return decided && "type" in decided ? decided : null;
  });
  if (has(after)) return { granted: true };
  if (isIgnored) return { granted: false, reason: IGNORED };
  const refusal = decideClaim(after, node, file, existing);
  if ("type" in refusal) return { granted: false };
  if (refusal.kind === "held") return { granted: false, holder: refusal.holder };
  return { granted: false, reason: REASONS[refusal.kind] };
}
