import { runAcceptance, runChecks } from "../attempt/checks";
import type { Site } from "../attempt/site";
import { treeOf } from "../git/commits";
import { acceptanceOf } from "../plan/design/acceptance";
import type { CommandResult, Heads } from "../plan/work";
import { requirementsFor, stillToPass, withResults, type Subject } from "../run/evidence";
import { headOf } from "../run/proposal";
import type { RequirementOf } from "../run/requirements";
import type { Run } from "../run/run";
import { checkContracts, checkNames } from "./contract-checks";
import { checkScaffolds, checkWire } from "./plan-checks";

export async function treesAt(run: Run, heads: Heads): Promise<Heads> {
  const trees = run.proposal.repos.map(
    async (repo) => [repo.name, await treeOf(repo, headOf(heads, repo.name))] as const,
  );
  return Object.fromEntries(await Promise.all(trees));
}

/** Runs what `subject` has not passed, and returns all its results, old and new. */
export async function runOpenChecks(
  run: Run,
  subject: Subject,
  site: Site,
  signal: AbortSignal,
): Promise<CommandResult[]> {
  const { heads } = subject;
  const { open } = stillToPass(run, subject);
  // A command may need what an earlier one built, so those run too, even if they have passed.
  const commands = requirementsFor(run, subject).filter((one) => one.kind === "command");
  const last = commands.findLastIndex(({ key }) => open.some((one) => one.key === key));
  const checks = commands.slice(0, last + 1).map(({ check }) => check);
  const results = await runChecks({
    site,
    heads,
    checks,
    readiness: run.proposal.settings,
    signal,
  });

  for (const [index, one] of open.entries()) {
    if (signal.aborted) break;
    if (one.kind === "wire") results.push(await checkWire(run, one, heads));
    if (one.kind === "scaffolds") results.push(await checkScaffolds(run, one, heads));
    if (one.kind === "contracts") results.push(await checkContracts(run, one, subject));
    if (one.kind === "names") results.push(await checkNames(run, one, subject));
    if (one.kind === "acceptance") {
      const own = { ...site, recordDir: `${site.recordDir}-acceptance-${index}` };
      results.push(await checkAcceptance(run, one, subject, own, signal));
    }
  }
  return stillToPass({ ...run, evidence: withResults(run, subject, results) }, subject).results;
}

async function checkAcceptance(
  { proposal }: Run,
  { id, command, repo, node, heads }: RequirementOf<"acceptance">,
  { contents }: Subject,
  site: Site,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { branch: name, base } = proposal.repos[0];
  const head = contents.work.get(node.id)?.[0]?.start ?? base;
  const steps = [...(node.setup ?? []), ...acceptanceOf(node)];
  const request = { site, heads, readiness: proposal.settings, signal };
  const ran = await runAcceptance(request, steps, { name, head });
  const { exit = 0, log } = ran.at(-1) ?? {};
  const tail = ran.map((step) => `$ ${step.command}\n${step.tail}`).slice(exit === 0 ? 0 : -1);
  const ms = ran.reduce((sum, step) => sum + step.ms, 0);
  return { id, command, repo, required: true, exit, ms, tail: tail.join(""), log };
}
