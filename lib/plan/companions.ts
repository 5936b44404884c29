const LOCKFILES = new Map([
  [
    "package.json",
    [
      "package-lock.json",
      "npm-shrinkwrap.json",
      "pnpm-lock.yaml",
      "yarn.lock",
      "bun.lock",
      "bun.lockb",
    ],
  ],
  ["go.mod", ["go.sum"]],
  ["Cargo.toml", ["Cargo.lock"]],
  ["pyproject.toml", ["uv.lock", "poetry.lock", "pdm.lock"]],
  ["Pipfile", ["Pipfile.lock"]],
  ["Gemfile", ["Gemfile.lock"]],
  ["composer.json", ["composer.lock"]],
  ["mix.exs", ["mix.lock"]],
  ["pubspec.yaml", ["pubspec.lock"]],
]);

const OTHER_MANIFESTS =
  /^(requirements.*\.txt|setup\.py|pom\.xml|go\.work|pnpm-workspace\.yaml|Package\.swift|.+\.(csproj|gemspec))$/;

export function isManifest(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return LOCKFILES.has(name) || OTHER_MANIFESTS.test(name);
}

/** The lockfile of a manifest: beside it or, in a workspace, in a folder above. */
export function lockfileOf(path: string, files: ReadonlySet<string>): string | undefined {
  const folders = path.split("/");
  const names = LOCKFILES.get(folders.pop() ?? "") ?? [];
  for (let depth = folders.length; depth >= 0; depth -= 1) {
    const candidates = names.map((name) => [...folders.slice(0, depth), name].join("/"));
    const lockfile = candidates.find((candidate) => files.has(candidate));
    if (lockfile) return lockfile;
  }
  return undefined;
}
