import { worktreeOf } from "../attempt/site";
import { openWorkspace } from "../attempt/workspace";
import { prepareLanding, type Landing } from "../git/land";
import { landAll } from "../git/land-all";
import { refuseMovedBranch } from "../git/refs";
import { squash } from "../git/squash";
import { CURRENT_REPO } from "../plan/plan";
import type { Heads } from "../plan/work";
import { basesOf } from "../run/additions/addition";
import { landingMessage } from "../run/description";
import type { RunEvent } from "../run/events";
import { headOf, sameHeads } from "../run/proposal";
import { changedRepos } from "../run/requests";
import type { Run } from "../run/run";
import { movedBases } from "../store/branches";
import { landingJournal } from "../store/landing-journal";
import { recordOnDisk } from "../store/plan-record";
import { checkSite } from "../store/sites";
import { tickOnDisk } from "../store/tick-on-disk";
import { checkForLanding } from "./landing-checks";
import { treesAt } from "./open-checks";
import { withPlanRecord } from "./plan-record";

export async function land(run: Run, signal: AbortSignal): Promise<RunEvent> {
  const { squash: squashing = false, title, message: given } = run.landingChoices;
  const message = given ?? landingMessage(run, squashing, title);
  const alwaysMerge = !squashing && (given ?? title) !== undefined;
  for (const repo of run.proposal.repos) {
    const own = [run.heads, run.published ?? run.heads].map((heads) => headOf(heads, repo.name));
    await refuseMovedBranch(repo, repo.branch, { own, into: repo.baseBranch });
  }
  const landings: (Landing & { name: string })[] = [];
  for (const repo of changedRepos(run)) {
    const head = headOf(run.heads, repo.name);
    const base = headOf(basesOf(run), repo.name);
    const result = { branch: repo.baseBranch, base, head, message, alwaysMerge };
    landings.push({ ...(await prepareLanding(repo, result)), name: repo.name });
  }
  const home = landings.find(({ name }) => name === CURRENT_REPO);
  const recorded = await withPlanRecord(run, home?.commit);
  if (home && recorded) home.commit = recorded;
  const moves = landings.filter(({ commit, from }) => commit !== from);
  const heads = (): Heads => ({
    ...run.heads,
    ...Object.fromEntries(landings.map(({ name, commit }) => [name, commit])),
  });

  const unsquashed = await treesAt(run, heads());
  if (squashing && moves.length > 0) {
    const site = checkSite(run, "landing", "squash");
    // The user's hooks may need what set-up installs.
    await openWorkspace(site, heads(), run.proposal.settings, signal);
    for (const move of moves) {
      move.commit = await squash(move, worktreeOf(site, move.name), {
        run: run.id,
        message,
        signal,
      });
    }
  }
  // After the squash, because a hook may have rewritten files.
  const isRewritten = !sameHeads(unsquashed, await treesAt(run, heads()));
  // A repository that the run left alone may have moved on too, and the others land beside that.
  const beside = (await movedBases(run))
    .filter(({ repo }) => !landings.some(({ name }) => name === repo.name))
    .map(({ repo, tip }) => [repo.name, tip] as const);
  const together = { ...heads(), ...Object.fromEntries(beside) };
  const refusal = await checkForLanding(run, together, signal, isRewritten);
  signal.throwIfAborted();
  if (refusal) return { type: "landing.refused", ...refusal };

  await landAll(moves, landingJournal(run), signal);
  const unticked = await tickOnDisk(run);
  if (!recorded) await recordOnDisk(run);
  return { type: "run.landed", heads: heads(), squash: squashing, unticked };
}
