// What a file is to a worker that does not own it, told from paths alone.
import { isManifest, lockfileOf } from "./companions";
import { isInTestFolder, isTestFile, learnTestPairs } from "./test-pairs";

const SNAPSHOT = /(^|\/)(__snapshots__|[^/]+-snapshots)\/|\.(snap|ambr)$/;

/** Tools read these by name, wherever they lie. */
const CONFIGURATION = new RegExp(
  [
    /(^|\/)\.[^/]/,
    /(^|\/)(scripts|ci)\//,
    /\.(config|conf|setup|workspace)\.\w+$/,
    /\.(mk|cmake|gradle|gradle\.kts)$/,
    /(^|\/)([tj]sconfig[^/]*\.json|biome\.jsonc?|deno\.jsonc?|turbo\.json|nx\.json)$/,
    /(^|\/)((gnu)?makefile|justfile|rakefile|taskfile\.ya?ml|cmakelists\.txt|build\.rs)$/,
    /(^|\/)((pytest|tox|mypy)\.ini|(ruff|clippy|rustfmt)\.toml|(conftest|noxfile)\.py|setup\.cfg)$/,
    /(^|\/)(phpunit\.xml[^/]*|spec_helper\.rb|setupTests\.\w+|(claude|agents|gemini)\.md)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** The tests that a snapshot may belong to, as Jest, Vitest, Playwright and Syrupy name them. */
function testsOfSnapshot(path: string): string[] {
  if (!SNAPSHOT.test(path)) return [];
  const beside = path.replace(/(^|\/)__snapshots__\//, "$1");
  return [
    beside.replace(/\.snap$/, ""),
    beside.replace(/\.ambr$/, ".py"),
    path.replace(/-snapshots\/.*/, ""),
  ].filter(isTestFile);
}

/** Those of `paths` that are a test, a snapshot or the lockfile of one of the files `own`. */
export function companionsAmong(paths: string[], own: string[]): Set<string> {
  const tests = paths.flatMap((path) => [path, ...testsOfSnapshot(path)]).filter(isTestFile);
  const { testsOf } = learnTestPairs(new Set([...own, ...tests]));
  const ownTests = new Set([...own, ...[...testsOf.values()].flat()]);
  const asked = new Set(paths);
  const lockfiles = new Set(own.map((path) => lockfileOf(path, asked)));
  return new Set(
    paths.filter(
      (path) =>
        lockfiles.has(path) || [path, ...testsOfSnapshot(path)].some((test) => ownTests.has(test)),
    ),
  );
}

/** How a file takes part in judging work, if it does. `commands` are those that judge. */
export function judgingRole(
  path: string,
  commands: string[],
): "manifest" | "check" | "test" | undefined {
  if (isManifest(path)) return "manifest";
  // A command may have changed into a folder first, so a word can be only the end of the path.
  const isNamed = commands
    .flatMap((command) => command.split(/[\s"'=;&|()<>]+/))
    .map((word) => word.replace(/^\.\//, ""))
    .some((word) => word && (path === word || path.endsWith(`/${word}`)));
  if (isNamed || CONFIGURATION.test(path)) return "check";
  return isTestFile(path) || isInTestFolder(path) || SNAPSHOT.test(path) ? "test" : undefined;
}
