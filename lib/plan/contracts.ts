// What a plan promises about declarations, and what was found of it. The parsing is elsewhere.
import * as z from "zod";
import { memoise } from "../collections/memoise";
import { CURRENT_REPO, type Plan, type PlanNode } from "./plan";
import { mayWrite, normalisePath } from "./scope";

const LANGUAGES = {
  typescript: /\.[cm]?ts$/,
  tsx: /\.tsx$/,
  javascript: /\.([cm]?js|jsx)$/,
  go: /\.go$/,
  python: /\.pyi?$/,
  rust: /\.rs$/,
  java: /\.java$/,
};
export type Language = keyof typeof LANGUAGES;

export function languageOf(path: string): Language | undefined {
  return (Object.keys(LANGUAGES) as Language[]).find((name) => LANGUAGES[name].test(path));
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** An interface contract or a scaffold, placed in a repository. */
export interface Contract {
  kind: "contract" | "scaffold";
  /** Among the dossier's entries of its kind. */
  index: number;
  name: string;
  code: string;
  repo: string;
  path: string;
  /** The wave after which it must be in the tree, and the node that is to put it there. */
  due: number;
  owner?: string;
}

/** One declaration that is not in the tree as it was approved. */
const departureSchema = z.object({
  name: z.string(),
  /** `broken` once held. `differs` never did. `unreadable` is in a file that does not parse. */
  kind: z.enum(["broken", "differs", "unreadable"]),
  approved: z.string(),
  /** `null` if it is not there. */
  actual: z.string().nullable(),
  path: z.string(),
  by: z.string().optional(),
});
export type Departure = z.infer<typeof departureSchema>;

export const contractStandingSchema = z.object({
  kind: z.enum(["contract", "scaffold"]),
  index: z.number(),
  name: z.string(),
  state: z.enum(["pending", "holding", "changed", "not-checked"]),
  /** The declarations that could be read from it. */
  names: z.array(z.string()),
  /** Why it, or a part of it, is not checked. */
  unread: z.enum(["language", "prose", "part", "file"]).optional(),
  departures: z.array(departureSchema),
});
export type ContractStanding = z.infer<typeof contractStandingSchema>;

/** A top-level name that several workers added to one package. */
export const clashSchema = z.object({
  name: z.string(),
  by: z.array(z.object({ node: z.string(), path: z.string() })),
});
export type Clash = z.infer<typeof clashSchema>;

export const contractsOf = memoise(place);

function place({ dossier, nodes }: Plan): Contract[] {
  const writers = nodes
    .filter(({ declared, role, wave }) => wave !== null && (declared || role === "scaffold"))
    .toSorted((a, b) => (a.wave ?? 0) - (b.wave ?? 0));
  const contracts = dossier.contracts.map(({ name, definition, location }, index): Contract => {
    const { repo, path } = fileAt(location, writers);
    const owner = writers.findLast(({ owns }) => mayWrite(owns, [], repo, path));
    const due = (owner ?? writers.at(-1))?.wave ?? 0;
    return { kind: "contract", index, name, code: definition, repo, path, due, owner: owner?.id };
  });
  const owner = writers.find(({ role }) => role === "scaffold")?.id;
  const scaffolds = dossier.scaffolds.map(({ repo, path, contents: code }, index): Contract => {
    return { kind: "scaffold", index, name: path, code, repo, path, due: 0, owner };
  });
  return [...contracts, ...scaffolds];
}

/** Plans write a location with remarks, a line number or their author's folder, or as a package. */
function fileAt(location: string, writers: PlanNode[]): { repo: string; path: string } {
  const words = location.split(/[\s,;:#`]+/).map((word) => word.replace(/^\((.*)\)$/, "$1"));
  const written = normalisePath(words.find(languageOf) ?? words[0] ?? "");
  const scopes = writers.flatMap(({ owns }) => owns);
  const files = scopes.filter(({ path }) => languageOf(path) && !path.includes("*"));
  const inPackage = ({ path }: { path: string }): boolean =>
    /(?<!_test)\.(go|java)$/.test(path) && folderOf(path) === written.replace(/\/?$/, "/");
  const isForeign = /^[/~]|^\.\.\//.test(written);
  const namesakes = files.filter(({ path }) => path.endsWith(`/${written}`));
  const owned =
    files.find(({ path }) => path === written) ??
    files
      .filter(({ path, repo }) =>
        isForeign ? written.endsWith(`/${path}`) : written === `${repo}/${path}`,
      )
      .sort((a, b) => b.path.length - a.path.length)[0] ??
    files.find(inPackage) ??
    (new Set(namesakes.map(({ path }) => path)).size === 1 ? namesakes[0] : undefined);
  if (owned) return { repo: owned.repo, path: owned.path };
  const repo = scopes.find((scope) => mayWrite([scope], [], scope.repo, written))?.repo;
  // A file on another machine is in no tree, so it is in no language either.
  return { repo: repo ?? CURRENT_REPO, path: isForeign ? "" : written };
}
