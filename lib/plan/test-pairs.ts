// Which test belongs to which source, learnt from how a repository's own files are named.
import { groupBy } from "../collections/group-by";

const TEST_FOLDER = /^(_*(tests?|specs?|testing)_*|.+[._-]tests?)$/i;
const TEST_NAMES = [
  /^()(.+?)([._-](?:test|spec|unittest)s?)(\.\w+)$/,
  /^(test[_-])(.+)()(\.\w+)$/,
  /^()(.+?[a-z\d])((?:Test|Spec)s?)(\.\w+)$/,
];
const NEEDS_NO_TEST = /\.(d|config|stories)\.\w+$|(^|\/)(__\w+__|conftest|setup)\.py$/;

/** A test may be written in another language of its source's family. */
const FAMILIES = [
  /\.([cm]?[jt]sx?|vue|svelte)$/,
  /\.(java|kt|scala|groovy)$/,
  /\.(c|cc|cpp|cxx)$/,
  /\.exs?$/,
  ...["py", "go", "rb", "rs", "php", "cs", "swift", "dart", "lua", "sh"].map(
    (type) => new RegExp(`\\.${type}$`),
  ),
];

/** One pair of a source and its test may be chance. */
const PAIRS_IN_A_CONVENTION = 2;

interface CodeFile {
  path: string;
  folders: string[];
  family: number;
  /** A test's name is its source's stem between `before` and `after`. */
  before: string;
  stem: string;
  after: string;
  type: string;
  isTest: boolean;
}

/** Below `root`, the folders `from` of a source become `to` for its test. */
interface Route {
  root: string[];
  from: string[];
  to: string[];
  /** How many folders the two have in common after that. */
  mirrored: number;
}

export interface TestPairs {
  /** Each source that has tests, with them. */
  testsOf: ReadonlyMap<string, string[]>;
  /** Where the tests of the nearest sources say that a test of `source` would go. */
  usualPlaceFor(source: string): string | undefined;
}

function parse(path: string): CodeFile | undefined {
  const family = FAMILIES.findIndex((types) => types.test(path));
  if (family < 0 || NEEDS_NO_TEST.test(path)) return undefined;
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  const marked = TEST_NAMES.map((pattern) => pattern.exec(name)).find(Boolean);
  const [, before = "", stem = "", after = "", type = ""] =
    marked ?? /^()(.*)()(\.\w+)$/.exec(name) ?? [];
  const isTest = Boolean(marked) || folders.some((folder) => TEST_FOLDER.test(folder));
  return { path, folders, family, before, stem, after, type, isTest };
}

function sharedLength(a: string[], b: string[]): number {
  const differs = a.findIndex((name, index) => name !== b[index]);
  return differs < 0 ? a.length : differs;
}

/** `undefined` if the two lie in different packages, and only happen to share a name. */
function routeBetween(source: CodeFile, test: CodeFile): Route | undefined {
  const root = source.folders.slice(0, sharedLength(source.folders, test.folders));
  const [own = [], other = []] = [source, test].map(({ folders }) => folders.slice(root.length));
  const mirrored = sharedLength(own.toReversed(), other.toReversed());
  const [from = [], to = []] = [own, other].map((rest) => rest.slice(0, rest.length - mirrored));
  const fits = to[0] === undefined ? from.length === 0 : TEST_FOLDER.test(to[0]);
  return fits ? { root, from, to, mirrored } : undefined;
}

const closeness = ({ root, mirrored, from }: Route): number =>
  root.length + mirrored - from.length / 100;

/** The folders of the test of a source in `folders`, if the route applies to it. */
function follow({ root, from, to, mirrored }: Route, folders: string[]): string[] | undefined {
  if (from.length === 0 && mirrored === 0) return [...folders, ...to];
  // Packages of one repository are laid out alike, so only the depth of the root counts.
  const rest = folders.slice(root.length);
  if (folders.length < root.length || sharedLength(from, rest) < from.length) return undefined;
  return [...folders.slice(0, root.length), ...to, ...rest.slice(from.length)];
}

export function learnTestPairs(files: Iterable<string>): TestPairs {
  const code = [...files].flatMap((path) => parse(path) ?? []);
  const keyOf = ({ family, stem }: CodeFile): string => `${family} ${stem}`;
  const others = code.filter(({ isTest }) => !isTest);
  const sources = groupBy(others, keyOf);

  const pairs = code.flatMap((test) => {
    if (!test.isTest) return [];
    const at = test.folders.findIndex((folder) => TEST_FOLDER.test(folder));
    const scope = [...(at < 0 ? test.folders : test.folders.slice(0, at)), ""].join("/");
    const [best, second] = (sources.get(keyOf(test)) ?? [])
      .filter(({ path }) => path.startsWith(scope))
      .flatMap((source) => {
        const route = routeBetween(source, test);
        return route ? { source, test, route, score: closeness(route) } : [];
      })
      .sort((a, b) => b.score - a.score);
    const isAmbiguous = best && second?.score === best.score && second.route.from.length > 0;
    return best && !isAmbiguous ? [best] : [];
  });

  const testsOf = new Map<string, string[]>();
  for (const { source, test } of pairs) {
    testsOf.set(source.path, [...(testsOf.get(source.path) ?? []), test.path]);
  }

  function usualPlaceFor(path: string): string | undefined {
    const file = parse(path);
    if (!file || file.isTest) return undefined;
    // Go leaves no choice of where a test goes, so it needs no evidence.
    if (file.type === ".go") return path.replace(/\.go$/, "_test.go");

    const places = new Map<string, { pairs: number; nearest: number }>();
    for (const { source, test, route } of pairs) {
      const folders = source.family === file.family && follow(route, file.folders);
      if (!folders) continue;
      const type =
        test.type === source.type && !/vue|svelte/.test(file.type) ? file.type : test.type;
      const place = [...folders, test.before + file.stem + test.after + type].join("/");
      const seen = places.get(place) ?? { pairs: 0, nearest: 0 };
      const nearest = Math.max(seen.nearest, sharedLength(source.folders, file.folders));
      places.set(place, { pairs: seen.pairs + 1, nearest });
    }
    return [...places]
      .filter(([, { pairs: count }]) => count >= PAIRS_IN_A_CONVENTION)
      .sort(([, a], [, b]) => b.nearest - a.nearest || b.pairs - a.pairs)[0]?.[0];
  }

  return { testsOf, usualPlaceFor };
}

/** Whether owning `owned`, a file, folder or glob, leaves room for a test of `source`. */
export function mayHoldTestOf(owned: string, source: string): boolean {
  const file = parse(owned);
  if (file && !owned.includes("*")) return file.isTest && file.stem === parse(source)?.stem;
  return /\/$|\*/.test(owned) && owned.split("/").some((folder) => TEST_FOLDER.test(folder));
}

export function isTestFile(path: string): boolean {
  return parse(path)?.isTest ?? false;
}

/** True of fixtures and expected output too, which are no code. */
export function isInTestFolder(path: string): boolean {
  const folders = path.split("/").slice(0, -1);
  return folders.some((folder) => TEST_FOLDER.test(folder) || /^(testdata|e2e)$/.test(folder));
}
