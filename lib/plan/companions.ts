/** The files that tend to change together with another: its tests, and its lockfile. */

interface Language {
  source: RegExp;
  /** Each convention, as a replacement for what `source` matched. */
  tests: string[];
}

const LANGUAGES: Language[] = [
  { source: /^(.*)\.go$/, tests: ["$1_test.go"] },
  {
    source: /^(.*\/|)([^/]+)\.([cm]?[jt]s)(x?)$/,
    tests: ["test", "spec"].flatMap((word) =>
      ["$1", "$1__tests__/"].flatMap((folder) =>
        ["$3$4", "$3", "$3x"].map((type) => `${folder}$2.${word}.${type}`),
      ),
    ),
  },
  { source: /^(?:src|lib)\/(.+)\.([cm]?[jt]sx?)$/, tests: ["test/$1.test.$2", "tests/$1.test.$2"] },
  { source: /^(.*\/|)([^/]+)\.(?:vue|svelte)$/, tests: ["$1$2.test.ts", "$1$2.spec.ts"] },
  {
    source: /^(.*\/|)([^/_][^/]*)\.py$/,
    tests: [
      "$1test_$2.py",
      "$1$2_test.py",
      "$1tests/test_$2.py",
      "tests/test_$2.py",
      "tests/$1test_$2.py",
    ],
  },
  { source: /^(?:app|lib)\/(.+)\.rb$/, tests: ["spec/$1_spec.rb", "test/$1_test.rb"] },
  { source: /^(.*\/|)src\/main\/(.+)\.(java|kt|scala)$/, tests: ["$1src/test/$2Test.$3"] },
  { source: /^(.*)\.(c|cc|cpp)$/, tests: ["$1_test.$2"] },
  { source: /^lib\/(.+)\.ex$/, tests: ["test/$1_test.exs"] },
];

const NOT_A_SOURCE =
  /[._](test|spec|d|config|stories)\.\w+$|(^|\/)(test_[^/]*$|__tests__\/|tests?\/)/;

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

export interface TestPlace {
  path: string;
  /** The same for all sources that one convention covers. */
  convention: string;
}

/** Everywhere that some convention would put the tests of `path`. */
export function testPlacesOf(path: string): TestPlace[] {
  if (NOT_A_SOURCE.test(path)) return [];
  const extension = path.slice(path.lastIndexOf("."));
  return LANGUAGES.filter(({ source }) => source.test(path)).flatMap(({ source, tests }) =>
    tests.map((test) => ({ path: path.replace(source, test), convention: `${extension} ${test}` })),
  );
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
