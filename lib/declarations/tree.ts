import { gitFields } from "../git/git";
import { inStore, readFileAt, type Repo } from "../git/repository";
import { languageOf } from "../plan/contracts";
import type { Tree } from "./find";
import { parse, type Parsed } from "./parse";

export type TreeReader = (repo: Repo, commit: string) => Promise<Tree>;

function once<T>(known: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** A file that several commits share is read and parsed once. */
export function treeReader(): TreeReader {
  const trees = new Map<string, Promise<Tree>>();
  const texts = new Map<string, Promise<string | null>>();
  const parses = new Map<string, Promise<Parsed>>();
  return (repo, commit) =>
    once(trees, `${repo.gitDir} ${commit}`, async () => {
      const blobs = new Map<string, string>();
      for (const entry of await gitFields(
        ["ls-tree", "-rz", "--full-tree", commit],
        inStore(repo),
      )) {
        const [, blob, path = ""] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
        if (blob && languageOf(path)) blobs.set(path, blob);
      }
      const text: Tree["text"] = async (path) => {
        const blob = blobs.get(path);
        return blob ? once(texts, blob, () => readFileAt(repo, commit, path)) : null;
      };
      const parsed: Tree["parsed"] = async (path) => {
        const source = await text(path);
        if (source === null) return null;
        return once(parses, `${blobs.get(path)} ${path}`, () => parse(path, source));
      };
      return { paths: [...blobs.keys()], text, parsed };
    });
}
