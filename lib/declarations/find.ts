// Where a declaration is in a tree, as code that uses it would find it.
import { posix } from "node:path";
import { folderOf, languageOf } from "../plan/contracts";
import { holds, mentions, wordOf, type Declaration } from "./declaration";
import type { Parsed } from "./parse";

/** The files of one commit. */
export interface Tree {
  paths: string[];
  text(path: string): Promise<string | null>;
  parsed(path: string): Promise<Parsed | null>;
}

export interface Found {
  state: "holds" | "differs" | "absent" | "unreadable";
  path: string;
  /** All of that name, which are several if it is overloaded. */
  candidates: Declaration[];
}

export async function find(tree: Tree, home: string, approved: Declaration): Promise<Found> {
  const seen = new Set<string>();
  let doubted: string | undefined;

  async function search(path: string, name: string): Promise<Omit<Found, "state"> | undefined> {
    if (seen.has(`${path} ${name}`)) return undefined;
    seen.add(`${path} ${name}`);
    const parsed = await tree.parsed(path);
    if (!parsed) return undefined;
    const candidates = namesakes(parsed.declarations, name, approved.within);
    if (candidates.length > 0) return { path, candidates };
    if (parsed.faulty && mentions((await tree.text(path)) ?? "", wordOf(name))) doubted ??= path;

    const outer = approved.within || /^[^. ]*/.exec(name)?.[0];
    for (const forward of parsed.forwards) {
      if (forward.name !== "*" && forward.name !== outer) continue;
      const original = forward.name === name ? forward.original : name;
      for (const module of modulesFor(tree, path, forward.from)) {
        const found = await search(module, original);
        if (found) return found;
      }
    }
    return undefined;
  }

  let found = await search(home, approved.name);
  for (const path of found ? [] : packageOf(tree, home, approved)) {
    if (!(await tree.text(path))?.includes(wordOf(approved.name))) continue;
    if ((found = await search(path, approved.name))) break;
  }
  if (!found)
    return { state: doubted ? "unreadable" : "absent", path: doubted ?? home, candidates: [] };
  if (found.candidates.some((one) => holds(approved, one))) return { ...found, state: "holds" };
  return {
    ...found,
    state: found.candidates.some(({ faulty }) => faulty) ? "unreadable" : "differs",
  };
}

function namesakes(all: Declaration[], name: string, within: string | undefined): Declaration[] {
  const own = all.filter((one) => one.name === name);
  if (within === undefined) return own;
  const isHolder = (type = ""): boolean => within === "" || type === within;
  const members = all.flatMap((one) => {
    const [type, method] = one.name.split(".");
    if (!isHolder(type)) return [];
    return method === name ? one : one.members.filter((member) => member.name === name);
  });
  return members.length > 0 ? members : own;
}

/** The other files in which it would mean the same to its users. */
function packageOf({ paths }: Tree, home: string, { name, within }: Declaration): string[] {
  const language = languageOf(home);
  const others = paths.filter((path) => path !== home && languageOf(path) === language);
  const folder = folderOf(home);
  if (language === "rust") {
    const isInImpl = /[. ]/.test(name) || !!within;
    return isInImpl ? others.filter((path) => path.startsWith(folder)) : [];
  }
  if (language === "go" || (language === "java" && within !== "")) {
    const isTest = (path: string): boolean => path.endsWith("_test.go");
    return others.filter((path) => folderOf(path) === folder && (isTest(home) || !isTest(path)));
  }
  // A module that has become a folder, or JSX, is imported as before.
  return paths.includes(home)
    ? []
    : paths.filter((path) => languageOf(path) && moduleOf(path) === moduleOf(home));
}

function moduleOf(path: string): string {
  return path.replace(/(\/(index|__init__|mod))?(\.d)?\.\w+$/, "");
}

/** The files that `from` may mean. Aliases and roots are not known, so the nearest come first. */
function modulesFor({ paths }: Tree, path: string, from: string): string[] {
  const language = languageOf(path);
  const folder = folderOf(path);
  const dots = /^\.*/.exec(from)?.[0].length ?? 0;
  const written =
    language === "python"
      ? (dots > 0 ? `./${"../".repeat(dots - 1)}` : "") + from.slice(dots).replaceAll(".", "/")
      : language === "rust"
        ? from.replace(/^((crate|self|super)(::|$))+/, "").replaceAll("::", "/")
        : from.replace(/\.[cm]?[jt]sx?$/, "").replace(/^[@~#]\//, "");
  const exact = posix.join(folder, written).replace(/\/(index)?$/, "");
  const isMeant = (module: string): boolean =>
    dots > 0 ? module === exact : `/${module}`.endsWith(`/${written}`);
  return paths
    .filter((other) => languageOf(other) && isMeant(moduleOf(other)))
    .sort((a, b) => Number(b.startsWith(folder)) - Number(a.startsWith(folder)));
}
