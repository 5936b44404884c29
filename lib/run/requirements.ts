// What an approved proposal asks of a set of trees. Whether they meet it is for `evidence.ts`.
import { memoise } from "../collections/memoise";
import { contractsOf, folderOf, languageOf, type Contract } from "../plan/contracts";
import { acceptanceOf } from "../plan/design/acceptance";
import { CURRENT_REPO, type Check, type PlanNode, type Scope } from "../plan/plan";
import { describeWire, wiresDue, type Wire } from "../plan/wiring";
import type { Heads, Work } from "../plan/work";
import { canonicalJson } from "../text/canonical-json";
import type { Addition } from "./additions/record";
import type { Proposal } from "./proposal";

/** What a merge is made of, earlier merges included. */
export interface Contents {
  /** The last wave in it; `null` before any. */
  wave: number | null;
  work: ReadonlyMap<string, Work[]>;
  additions?: readonly Addition[];
}

export const NO_CONTENTS: Contents = { wave: null, work: new Map() };

/** A check in the wide sense: anything that trees must pass. */
export type Requirement = {
  /** With `command` and `repo`, what its result is known by. */
  id: string;
  command: string;
  repo: string;
  required: boolean;
  /** Its definition and what prepares the trees for it. A result holds for as long as this does. */
  key: string;
} & (
  | { kind: "command"; check: Check }
  | { kind: "wire"; wire: Wire }
  /** `unbuilt` are the repositories in which they must parse, since no check builds them. */
  | { kind: "scaffolds"; scopes: Scope[]; unbuilt: string[] }
  | { kind: "contracts"; wave: number }
  | { kind: "names"; work: [node: string, Work[]][] }
  /** Of the node's own commits, `heads`, since other workers' changes are not its to answer for. */
  | { kind: "acceptance"; node: PlanNode; heads: Heads }
);
export type RequirementOf<Kind extends Requirement["kind"]> = Extract<Requirement, { kind: Kind }>;

function preparation({ settings }: Proposal): unknown {
  return [settings.install ?? [], settings.setup, settings.copy];
}

function demanded(
  id: string,
  repo: string,
  definition: unknown,
): Pick<Requirement, "id" | "command" | "repo" | "required" | "key"> {
  return { id, command: id, repo, required: true, key: canonicalJson(definition) };
}

/** Whether a check is required changes what its result means, and not the result. */
export const commandRequirements = memoise((proposal: Proposal) =>
  proposal.plan.checks.map((check): RequirementOf<"command"> => {
    const { id, command, shell, repo, fix, required } = check;
    const key = canonicalJson([id, command, shell, repo, fix, preparation(proposal)]);
    return { kind: "command", check, id, command, repo, required, key };
  }),
);

/** The scaffold step must have written its files, and each later wave its wires. */
export function waveRequirements(proposal: Proposal, wave: number | null): Requirement[] {
  const { plan } = proposal;
  if (wave === null) return [];
  if (wave > 0) {
    return wiresDue(plan, wave).map((wire) => {
      const { repo, symbol, definedIn, calledFrom } = wire;
      const id = `wiring: ${describeWire(wire)}`;
      return { kind: "wire", wire, ...demanded(id, repo, [repo, symbol, definedIn, calledFrom]) };
    });
  }
  const scopes = plan.nodes
    .filter((node) => node.wave === 0)
    .flatMap(({ owns }) => owns)
    .filter(({ action }) => action !== "delete");
  const paths = scopes.map(({ repo, path }) => [repo, path]);
  const built = plan.checks.filter((check) => builds(check) && check.required);
  const unbuilt = [...new Set(scopes.map(({ repo }) => repo))].filter(
    (repo) => proposal.freezesContracts && !built.some((check) => check.repo === repo),
  );
  const asked = demanded("scaffolds", CURRENT_REPO, [paths, unbuilt]);
  return [{ kind: "scaffolds", scopes, unbuilt, ...asked }];
}

export function builds({ id }: { id: string }): boolean {
  return /build|compile|typecheck/i.test(id);
}

const definitionOf = memoise<Contract[], string>(canonicalJson);

/** What is read from declarations: the plan's contracts, and the names that the last wave added. */
export function declarationRequirements(
  proposal: Proposal,
  { wave, work }: Contents,
): Requirement[] {
  if (wave === null) return [];
  const asked: Requirement[] = [];
  const contracts = contractsOf(proposal.plan);
  if (contracts.some(({ path }) => languageOf(path))) {
    const definition = definitionOf(contracts);
    const named = demanded("frozen contracts", CURRENT_REPO, ["contracts", wave]);
    const required = !!proposal.freezesContracts;
    asked.push({ kind: "contracts", wave, ...named, key: named.key + definition, required });
  }

  const ofWave = proposal.plan.nodes
    .filter((node) => node.wave === wave)
    .map(({ id }): [string, Work[]] => [id, work.get(id) ?? []]);
  const packages = ofWave.flatMap(([, all]) => [...new Set(all.flatMap(packagesIn))]);
  if (new Set(packages).size < packages.length) {
    const commits = ofWave.map(([id, all]) => [id, all.map(({ commit }) => commit)]);
    const named = demanded("distinct new names", CURRENT_REPO, ["names", commits]);
    asked.push({ kind: "names", work: ofWave, ...named, required: false });
  }
  return asked;
}

function packagesIn({ repo, changes }: Work): string[] {
  return changes
    .filter(({ path, status }) => status !== "D" && /\.(go|java)$/.test(path))
    .map(({ path }) => `${repo}:${folderOf(path)}`);
}

/** The key leaves the node out, so that what a swarm's winner passed counts for the swarm. */
export function acceptanceRequirement(
  proposal: Proposal,
  node: PlanNode,
  work: Work[] = [],
): RequirementOf<"acceptance"> | undefined {
  const commands = acceptanceOf(node);
  if (commands.length === 0 || work.length === 0) return undefined;
  const definition = [commands, node.setup ?? [], preparation(proposal)];
  const heads = Object.fromEntries(work.map(({ repo, commit }) => [repo, commit]));
  const id = `acceptance of ${node.id}`;
  return { kind: "acceptance", node, heads, ...demanded(id, CURRENT_REPO, definition) };
}

export function acceptanceRequirements(proposal: Proposal, { work }: Contents): Requirement[] {
  return proposal.plan.nodes.flatMap(
    (node) => acceptanceRequirement(proposal, node, work.get(node.id)) ?? [],
  );
}
