import { CURRENT_REPO, type Plan, type PlanNode } from "../../plan/plan";
import { present } from "../shape";
import { repoName, type Repos } from "./repos";
import type { Impl } from "./schema";

export type AuthorFolder = Plan["authorFolders"][number];

/** A folder that a check changes into, and the repository that the check says it is for. */
export interface Visit {
  folder: string;
  repo?: string;
}

/** Folders in which people keep repositories, and which are therefore not one themselves. */
const CONTAINER =
  /^(|~|\$HOME|\/root|\/tmp|\/(Users|home)(\/[^/]+)?)$|\/(code|src|projects|repos|dev|work|workspace|git)$/i;

export function holds(folder: string, path: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

export function withoutTrailingSlash(folder: string): string {
  return folder.replace(/(?<=.)\/$/, "");
}

/** Works out which folder on the author's machine was which repository. */
export function findAuthorFolders(
  impl: Impl,
  visits: Visit[],
  agents: PlanNode[],
  repos: Repos,
): AuthorFolder[] {
  const found: AuthorFolder[] = [];
  const isKnown = (path: string): boolean => found.some(({ folder }) => holds(folder, path));
  const hasFolder = (name: string): boolean => found.some(({ repo }) => repo === name);
  const addByName = (path: string): void => {
    const segments = path.split("/");
    const upTo = (index: number): string => segments.slice(0, index + 1).join("/");
    const index = segments.findIndex((name, at) => repos.knows(name) && !CONTAINER.test(upTo(at)));
    if (index < 0 || isKnown(path)) return;
    found.push({ folder: upTo(index), repo: repos.resolve(segments[index]) });
  };
  const currentIsOpen = (): boolean => !repos.currentName && !hasFolder(CURRENT_REPO);

  const declared = present([impl.repository, ...(impl.repositories ?? [])])
    .map((folder) => withoutTrailingSlash(folder.trim()))
    .filter((folder) => /^[/~]./.test(folder));
  for (const folder of declared) {
    const name = repoName(folder);
    if (name && repos.knows(name) && !isKnown(folder))
      found.push({ folder, repo: repos.resolve(name) });
  }
  const [main] = declared;
  if (main && !isKnown(main) && !hasFolder(CURRENT_REPO))
    found.push({ folder: main, repo: CURRENT_REPO });

  visits.forEach(({ folder }) => addByName(folder));
  for (const visit of visits) {
    if (isKnown(visit.folder)) continue;
    const outermost = visits.reduce(
      (outer, { folder }) => (holds(folder, outer) ? folder : outer),
      visit.folder,
    );
    const folder = declared.find((root) => holds(root, outermost)) ?? guessRoot(outermost, agents);
    const repo = visit.repo ?? (currentIsOpen() ? CURRENT_REPO : repos.resolve(folder));
    found.push({ folder, repo });
  }

  for (const { task } of agents)
    task.match(/(?<![\w.:/])\/(?:Users|home)\/[\w./-]{1,200}/g)?.forEach(addByName);
  return found;
}

/** `/code/shop/web` is a folder of the repository `/code/shop` if the plan owns files in `web/`. */
function guessRoot(folder: string, agents: PlanNode[]): string {
  for (const { index } of folder.matchAll(/\//g)) {
    const [root, inside] = [folder.slice(0, index), folder.slice(index + 1)];
    const isOwned = agents.some(({ owns }) =>
      owns.some(({ path }) => path.startsWith(`${inside}/`)),
    );
    if (isOwned && !CONTAINER.test(root)) return root;
  }
  return folder;
}
