import path from "node:path";
import { quote } from "shlex";
import { readFileAt } from "../../git/repository";
import type { RunRepo } from "../../run/proposal";
import type { Folder, ProjectCommands } from "./folder";
import { nodeCommands } from "./node";
import { pythonCommands } from "./python";

interface Kind {
  manifest: RegExp;
  commands(folder: Folder, below: Folder[]): ProjectCommands | Promise<ProjectCommands>;
}

const DEEPEST = 3;
const MOST_PROJECTS = 8;
const NOT_A_PROJECT =
  /(^|\/)(\.[^/]+|node_modules|vendor|third_party|docs?|examples?|samples?|templates?|tests?|testdata|(__)?fixtures(__)?)\//;

const checkedBy = (command: string, coversBelow: boolean): ProjectCommands => ({
  install: [],
  check: [command],
  coversBelow,
});

const KINDS: Kind[] = [
  { manifest: /^(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml)$/, commands: nodeCommands },
  {
    manifest: /^(pyproject\.toml|setup\.py|requirements\.txt|pytest\.ini|(uv|poetry)\.lock)$/,
    commands: pythonCommands,
  },
  { manifest: /^go\.mod$/, commands: () => checkedBy("go test ./...", false) },
  {
    manifest: /^Cargo\.toml$/,
    commands: async ({ read }) =>
      /^\[workspace[.\]]/m.test(await read("Cargo.toml"))
        ? checkedBy("cargo test --workspace", true)
        : checkedBy("cargo test", false),
  },
  { manifest: /^pom\.xml$/, commands: () => checkedBy("mvn test", true) },
  { manifest: /^gradlew$/, commands: () => checkedBy("./gradlew test", true) },
  {
    // Gems would otherwise go into Ruby's own folder, which is read-only in the sandbox.
    manifest: /^Gemfile\.lock$/,
    commands: () => ({
      install: ["bundle config set --local path .bundle/gems && bundle install"],
      check: [],
    }),
  },
  { manifest: /^composer\.lock$/, commands: () => ({ install: ["composer install"], check: [] }) },
];

/** How the projects in a repository are installed and checked, going by their manifests. */
export async function projectCommands(
  repo: RunRepo,
  files: ReadonlySet<string>,
): Promise<ProjectCommands> {
  const namesIn = new Map<string, string[]>();
  for (const file of files) {
    if (file.split("/").length > DEEPEST + 1 || NOT_A_PROJECT.test(file)) continue;
    const name = path.posix.basename(file);
    const dir = file.slice(0, -name.length);
    (namesIn.get(dir) ?? namesIn.set(dir, []).get(dir))?.push(name);
  }
  const folderAt = (dir: string): Folder => ({
    isRoot: dir === "",
    names: namesIn.get(dir) ?? [],
    find: (pattern) =>
      [...files]
        .find((file) => file.startsWith(dir) && pattern.test(file.slice(dir.length)))
        ?.slice(dir.length),
    has: (name) => files.has(dir + name),
    read: async (name) =>
      (files.has(dir + name) && (await readFileAt(repo, repo.base, dir + name))) || "",
  });

  const all: ProjectCommands = { install: [], check: [] };
  for (const { manifest, commands } of KINDS) {
    const dirs = [...namesIn]
      .flatMap(([dir, names]) => (names.some((name) => manifest.test(name)) ? [dir] : []))
      .sort((a, b) => a.split("/").length - b.split("/").length);
    const covered = new Set<string>();
    let projects = 0;
    for (const dir of dirs) {
      if (covered.has(dir) || ++projects > MOST_PROJECTS) continue;
      const below = dirs.filter((other) => other !== dir && other.startsWith(dir));
      const { install, check, coversBelow } = await commands(folderAt(dir), below.map(folderAt));
      if (coversBelow) below.forEach((other) => covered.add(other));
      const name = dir.slice(0, -1).replace(/^-/, "./-");
      const there = (command: string): string =>
        dir ? `cd ${quote(name)} && ${command}` : command;
      all.install.push(...install.map(there));
      all.check.push(...check.map(there));
    }
  }
  return all;
}
