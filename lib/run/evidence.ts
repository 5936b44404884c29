// A result is a fact about trees and a check's definition. Nothing ever has to withdraw one: other
// trees, or another definition, are simply another question.
import { failedRequired, type CommandResult, type Heads } from "../plan/work";
import { baseHeads, type Proposal } from "./proposal";
import {
  acceptanceRequirements,
  builds,
  commandRequirements,
  declarationRequirements,
  NO_CONTENTS,
  waveRequirements,
  type Contents,
  type Requirement,
} from "./requirements";

/** The newest result, by trees and then by requirement. `null` is a pass with nothing to show. */
export type Evidence = ReadonlyMap<string, ReadonlyMap<string, CommandResult | null>>;

/** The part of a run that the question depends on. */
interface Known {
  proposal: Proposal;
  evidence: Evidence;
  baseline: CommandResult[] | null;
}

/** Trees, and where they are going. */
export interface Subject {
  heads: Heads;
  /** The trees of `heads`, where git has been asked. Other commits may have been checked as them. */
  trees?: Heads;
  contents: Contents;
  /** `waves` is where the scaffold step goes; `next-wave` and `landing` ask for everything. */
  goingTo: "rest-of-wave" | "waves" | "next-wave" | "landing";
}

export interface Standing {
  /** Every requirement that has not passed, in running order. */
  open: Requirement[];
  /** Those among them that nobody has run. */
  missing: Requirement[];
  /** The required failures. */
  failed: CommandResult[];
  /** All that is known. */
  results: CommandResult[];
}

export function baseSubject(proposal: Proposal): Subject {
  return { heads: baseHeads(proposal), contents: NO_CONTENTS, goingTo: "next-wave" };
}

/** What must still pass for these trees under this proposal. Merging, going on and landing ask it. */
export function stillToPass(run: Known, subject: Subject): Standing {
  const open: Requirement[] = [];
  const missing: Requirement[] = [];
  const results: CommandResult[] = [];
  for (const requirement of requirementsFor(run, subject)) {
    const found = lookUp(run.evidence, subject, requirement);
    if (found === null) continue;
    if (found?.exit !== 0) open.push(requirement);
    if (!found) missing.push(requirement);
    else if (isResultOf(requirement, found))
      results.push({ ...found, required: requirement.required });
    // A failed set-up stands for every check that it kept from running.
    else if (!results.some((shown) => isResultOf(shown, found))) results.push(found);
  }
  return { open, missing, failed: failedRequired(results), results };
}

export function isGreen({ missing, failed }: Standing): boolean {
  return missing.length === 0 && failed.length === 0;
}

export function requirementsFor(run: Known, { contents, goingTo }: Subject): Requirement[] {
  const { proposal } = run;
  const acceptance = acceptanceRequirements(proposal, contents);
  if (goingTo === "rest-of-wave") return acceptance;
  const commands = goingTo === "waves" ? scaffoldChecks(run) : commandRequirements(proposal);
  return [
    ...commands,
    ...waveRequirements(proposal, contents.wave),
    ...declarationRequirements(proposal, contents),
    ...acceptance,
  ];
}

/** Scaffolds must build, but they are not yet meant to pass tests that the base fails. */
function scaffoldChecks({ proposal, baseline }: Known): Requirement[] {
  const commands = commandRequirements(proposal);
  if (commands.some(builds)) return commands.filter(builds);
  const red = failedRequired(baseline ?? []);
  return commands.filter((check) => !red.some(({ id }) => id === check.id));
}

/** The names that a result is kept under, the surest first. */
function namesOf({ heads, trees }: Subject, requirement: Requirement): string[] {
  const names = requirement.kind === "acceptance" ? [requirement.heads] : [trees ?? heads, heads];
  return names.map((name) => Object.entries(name).sort().join());
}

function lookUp(
  evidence: Evidence,
  subject: Subject,
  requirement: Requirement,
): CommandResult | null | undefined {
  return namesOf(subject, requirement)
    .map((name) => evidence.get(name)?.get(requirement.key))
    .find((found) => found !== undefined);
}

type Named = Pick<CommandResult, "id" | "command" | "repo">;

function isResultOf({ id, command, repo }: Named, result: Named): boolean {
  return result.id === id && result.command === command && result.repo === repo;
}

export function withResult(
  evidence: Evidence,
  subject: Subject,
  requirement: Requirement,
  result: CommandResult | null,
): Evidence {
  const next = new Map(evidence);
  for (const name of namesOf(subject, requirement)) {
    next.set(name, new Map(next.get(name)).set(requirement.key, result));
  }
  return next;
}

/** The evidence after `results` came from checking `subject`. */
export function withResults(run: Known, subject: Subject, results: CommandResult[]): Evidence {
  const asked = requirementsFor(run, subject);
  const unready = failedRequired(results).find((one) => !asked.some((r) => isResultOf(r, one)));
  return asked.reduce((evidence, requirement) => {
    const own = results.find((result) => isResultOf(requirement, result));
    const result = own ?? (requirement.kind === "command" ? unready : undefined);
    return result ? withResult(evidence, subject, requirement, result) : evidence;
  }, run.evidence);
}

export function withoutFailures(evidence: Evidence): Evidence {
  return new Map(
    [...evidence].map(([name, known]) => [name, new Map([...known].filter(([, r]) => !r?.exit))]),
  );
}
