// How each contract stands in a tree, given the trees that came before it.
import { folderOf, type Contract, type ContractStanding, type Departure } from "../plan/contracts";
import { readApproved, type Approved } from "./approved";
import { holds, type Declaration } from "./declaration";
import { find, type Found, type Tree } from "./find";

/** One repository's part in a run. Trees are read only when they are asked for. */
export interface History {
  now(): Promise<Tree>;
  /** What was accepted before, oldest first. */
  earlier: (() => Promise<Tree>)[];
  /** The workers' changes in `now`, oldest first. */
  changes: { node: string; paths: string[]; before(): Promise<Tree>; after(): Promise<Tree> }[];
}

type Read = Contract & Approved;

function unjudged({ kind, index, name, declarations, unread }: Read): ContractStanding {
  const state = declarations.length > 0 ? "pending" : "not-checked";
  const names = [...new Set(declarations.map((one) => one.name))];
  return { kind, index, name, state, names, unread, departures: [] };
}

function readAll(contracts: Contract[]): Promise<Read[]> {
  return Promise.all(contracts.map(async (one) => ({ ...one, ...(await readApproved(one)) })));
}

/** Before there is a tree to look at. */
export async function plannedStandings(contracts: Contract[]): Promise<ContractStanding[]> {
  return (await readAll(contracts)).map(unjudged);
}

/** Once `wave` has merged. */
export async function standingsOf(
  contracts: Contract[],
  wave: number,
  historyOf: (repo: string) => History,
): Promise<ContractStanding[]> {
  const all = await readAll(contracts);
  const standings: ContractStanding[] = [];
  for (const contract of all) {
    const verdicts = [];
    for (const approved of contract.declarations)
      verdicts.push(await judge(contract, approved, { all, wave, ...historyOf(contract.repo) }));
    const departures = verdicts.filter((verdict) => typeof verdict !== "string");
    const standing = { ...unjudged(contract), departures };
    if (departures.some(({ kind }) => kind !== "unreadable")) standing.state = "changed";
    else if (departures.length > 0)
      Object.assign(standing, { state: "not-checked", unread: "file" });
    else if (verdicts.length > 0 && !verdicts.includes("pending")) standing.state = "holding";
    standings.push(standing);
  }
  return standings;
}

async function judge(
  contract: Read,
  approved: Declaration,
  { all, wave, ...history }: History & { all: Read[]; wave: number },
): Promise<Departure | "holding" | "pending"> {
  const look = async (tree: () => Promise<Tree>): Promise<Found> =>
    find(await tree(), contract.path, approved);
  const found = await look(history.now);
  if (found.state === "holds") return "holding";

  const held = await lastHeld(history.earlier, look);
  if (!held && wave < contract.due) return "pending";
  if (held && isReplacedAsPlanned(contract, approved, found, all)) return "holding";

  const shown = closest(contract, approved, found);
  const kind = found.state === "unreadable" ? "unreadable" : held ? "broken" : "differs";
  let by = held ? undefined : contract.owner;
  const places = [contract.path, found.path, held?.path];
  for (const { node, paths, before, after } of history.changes.toReversed()) {
    if (!paths.some((path) => places.includes(path))) continue;
    const [was, is] = [await look(before), await look(after)];
    if (was.state === is.state && textOf(was.candidates) === textOf(is.candidates)) continue;
    // If its own work has it right, the change came from a person or from the base.
    by = is.state === "holds" ? undefined : node;
    break;
  }
  const actual = shown.length > 0 ? textOf(shown) : null;
  return { name: approved.name, kind, approved: approved.text, actual, path: found.path, by };
}

/** Only the newest tree that can be read counts: what it did not hold, nothing since has broken. */
async function lastHeld(
  earlier: History["earlier"],
  look: (tree: () => Promise<Tree>) => Promise<Found>,
): Promise<Found | undefined> {
  for (const tree of earlier.toReversed()) {
    const then = await look(tree);
    if (then.state !== "unreadable") return then.state === "holds" ? then : undefined;
  }
  return undefined;
}

const textOf = (all: Declaration[]): string => all.map(({ text }) => text).join("\n");

/** Of several overloads, those that are not some other approved one. */
export function closest(
  { declarations }: Approved,
  { name }: Declaration,
  { candidates }: Found,
): Declaration[] {
  const others = declarations.filter((one) => one.name === name);
  return candidates.filter((one) => !others.some((other) => holds(other, one)));
}

/** A plan may give two versions, such as a scaffold and what a later contract makes of it. */
function isReplacedAsPlanned(own: Read, approved: Declaration, found: Found, all: Read[]): boolean {
  const isLater = (other: Read): boolean =>
    other.kind === "contract" && (own.kind === "scaffold" || other.index > own.index);
  return all
    .filter((other) => isLater(other) && other.repo === own.repo)
    .filter(
      ({ path }) =>
        path === own.path || (path.endsWith(".go") && folderOf(path) === folderOf(own.path)),
    )
    .flatMap(({ declarations }) => declarations)
    .some(
      (other) =>
        other.name === approved.name &&
        // An excerpt of the same version, or another overload of it, replaces nothing.
        !holds(other, approved) &&
        !other.open &&
        !own.declarations.some((one) => one.name === other.name && holds(other, one)) &&
        found.candidates.some((one) => holds(other, one)),
    );
}
