// Top-level names that two workers add to one Go or Java package, where git sees no conflict.
import { groupBy } from "../collections/group-by";
import { folderOf, type Clash } from "../plan/contracts";
import type { Tree } from "./find";
import type { History } from "./standing";

/** Such files are meant to declare the same names, each for its own platform. */
const PLATFORM =
  /_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|386|amd64|arm|arm64|ppc64|ppc64le|riscv64|s390x|wasm)(?=(_\w+)?\.go$)/g;

interface Name {
  name: string;
  /** Its package: the folder, and the name that tells a Go package from its outside tests. */
  place: string;
  platform: string;
}

async function namesIn(tree: Tree, path: string): Promise<Name[]> {
  const text = (await tree.text(path)) ?? "";
  const place = folderOf(path) + (/^\uFEFF?package\s+([\w.]+)/m.exec(text)?.[1] ?? "");
  const platform = [path.match(PLATFORM), /^\/\/go:build (.*)/m.exec(text)?.[1]].flat().join("");
  return ((await tree.parsed(path))?.declarations ?? [])
    .filter(({ name }) => !name.includes(" "))
    .map(({ name }) => ({ name, place, platform }));
}

export async function clashesIn({ now, changes }: Omit<History, "earlier">): Promise<Clash[]> {
  const added: (Name & Clash["by"][number])[] = [];
  for (const { node, paths, before, after } of changes) {
    for (const path of paths.filter((one) => /\.(go|java)$/.test(one))) {
      const has = async (tree: () => Promise<Tree>): Promise<Set<string>> =>
        new Set((await namesIn(await tree(), path)).map(({ name }) => name));
      const [old, own] = [await has(before), await has(after)];
      for (const one of await namesIn(await now(), path))
        if (own.has(one.name) && !old.has(one.name)) added.push({ ...one, node, path });
    }
  }
  const groups = groupBy(added, ({ place, name }) => `${place} ${name}`);
  return [...groups.values()].flatMap((group) => {
    const clashing = group.filter((a) =>
      group.some(
        (b) => a.node !== b.node && (!a.platform || !b.platform || a.platform === b.platform),
      ),
    );
    const by = clashing.map(({ node, path }) => ({ node, path }));
    return clashing[0] ? { name: clashing[0].name, by } : [];
  });
}
