// Which of a tree's files an install depends on. In doubt, more: that costs only time.
import path from "node:path";

export interface TreeEntry {
  mode: string;
  name: string;
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(`(^|/)(${patterns.join("|")})$`);

const MANIFEST = anyOf(
  String.raw`package\.(json5?|yaml)|npm-shrinkwrap\.json|pnpm-workspace\.yaml|deno\.jsonc?`,
  String.raw`[^/]*[.-]lock(b|file|\.json|\.ya?ml|\.toml)?`,
  String.raw`\.(npmrc|yarnrc(\.yml)?|yarnclean|pnpmfile\.[cm]?js)|bunfig\.toml`,
  String.raw`(pyproject|uv|poetry|Cargo)\.toml|setup\.(py|cfg)|Pipfile|pip\.conf|environment\.ya?ml`,
  String.raw`[^/]*(requirements|constraints)[^/]*\.(txt|in)|requirements/.*`,
  String.raw`Gemfile|[^/]*\.gemspec|composer\.json|go\.(mod|sum|work)|mix\.exs|binding\.gyp`,
  String.raw`\.(nvmrc|tool-versions|(node|python|ruby)-version)|\.?mise\.toml`,
  // Prisma's client generates itself from the schema when it is installed.
  String.raw`patches/.*|[^/]*\.(patch|diff|prisma)`,
  String.raw`[^/]*\.(tgz|tar\.gz|whl|gem)`,
);

const DEPENDENCIES =
  /(^|\/)(node_modules|\.yarn|\.pnp\.[^/]+|\.pnpm-store|\.?venv|[^/]+\.egg-info|\.bundle|\.husky\/_|vendor|\.?deps)(\/|$)/;

/** Whether an install that writes `name` is installing, and not building the project. */
export function belongsToInstall(name: string): boolean {
  return DEPENDENCIES.test(name) || MANIFEST.test(name);
}

export function wordsOf(text: string): string[] {
  return text.match(/[^\s"'`;&|()<>=,*]+/g) ?? [];
}

/** What follows one of these is where to install, or a name, and nothing that is read whole. */
const BEFORE_PLACE = /^(cd|-C|-e|--(prefix|dir|cwd|directory|project|filter|group|extra))$/;
const RUNS_TASK = /^(run|run-script|exec|dlx|npx|bunx|make|just|task|turbo|nx|lerna)$/;

const OWN_SCRIPT = /^((pre|post)?(install|prepare)|prepublish|dependencies|pnpm:devPreinstall)$/;
/** These mean the package manager's own command, even where a script has that name. */
const BUILT_IN = /^(ci|i|install|npm|pnpm|yarn|bun)$/;
const READS_NO_SOURCE =
  /^(husky( install)?|lefthook install|simple-git-hooks|patch-package|npx (-y )?only-allow \w+)$/;

/** Manifests that have the project's own code run, built or copied in. */
const TAKES_SOURCES: [file: RegExp, text: RegExp][] = [
  [anyOf("setup\\.py", "binding\\.gyp", "package\\.(json5|yaml)", "vendor/modules\\.txt"), /^/],
  [anyOf("package\\.json"), /"(file|portal|exec):|"injected"/],
  [anyOf("\\.npmrc", "pnpm-workspace\\.yaml"), /inject-?workspace|install-links|\bfile:|pnpmfile/i],
  [anyOf("pyproject\\.toml"), /maturin|scikit.build|meson|cython|ext.modules|hooks|force-include/i],
  [anyOf("composer\\.json"), /"(p(re|ost)-[\w-]+|path|classmap)"/],
  [anyOf("[^/]*\\.gemspec"), /extensions/],
];

/** `words` are those of the commands. `pnpm build` and `yarn build` need no `run`. */
function hasOwnScript(text: string, words: string[]): boolean {
  const isRun = (name: string): boolean =>
    OWN_SCRIPT.test(name) || (words.includes(name) && !BUILT_IN.test(name));
  try {
    const { scripts = {}, ...rest } = JSON.parse(text.trim()) as Record<string, object>;
    const wanted = Object.entries(rest).filter(([key]) => /dependencies$/i.test(key));
    return (
      Object.entries(scripts).some(
        ([name, script]) => isRun(name) && !READS_NO_SOURCE.test(String(script)),
      ) ||
      // A bare path means `file:`.
      wanted.some(([, list]) => Object.values(list).some((from) => /^\.\.?\//.test(String(from))))
    );
  } catch {
    return true;
  }
}

/** A workspace's package gets a launcher only for a program that is there, and by its first line. */
function programsOf(manifest: string, text: string): string[] {
  try {
    const { bin = {} } = JSON.parse(text.trim()) as { bin?: string | Record<string, string> };
    const files = typeof bin === "string" ? [bin] : Object.values(bin);
    return files.map((file) => path.posix.join(manifest, "..", file));
  } catch {
    return [];
  }
}

function namedBy(words: string[], { folders }: { folders: boolean }): (name: string) => boolean {
  const plain = (word: string): string => path.posix.normalize(word).replace(/^(\.\.\/)+|\/$/g, "");
  const files = new Set(words.map(plain));
  const whole = words.filter((_, at) => folders && !BEFORE_PLACE.test(words[at - 1] ?? ""));
  const starts = whole.map((word) => `${plain(word)}/`);
  // By any ending, since the command may have changed its folder first.
  const isFile = (name: string): boolean =>
    files.has(name) || (name.includes("/") && isFile(name.slice(name.indexOf("/") + 1)));
  return (name) => starts.some((start) => name.startsWith(start)) || isFile(name);
}

const SCRIPT = /\.([cm]?[jt]s|(ba)?sh|py|rb|txt)$/;

/** An import leaves out its file's ending, and what it imports may import more. */
function withAllTheyName<Entry extends TreeEntry>(
  scripts: Entry[],
  entries: Entry[],
  read: (name: string) => string,
): Entry[] {
  const found = new Set(scripts);
  for (let latest = scripts; latest.length > 0;) {
    const words = latest.flatMap(({ name }) => wordsOf(read(name)));
    const isQuoted = namedBy(words, { folders: false });
    const relative = words.filter((word) => /^\.\.?\//.test(word));
    const isImported = namedBy(relative, { folders: false });
    const further = entries.filter(
      (entry) =>
        !found.has(entry) &&
        (isQuoted(entry.name) || isImported(entry.name.replace(/(\/index)?\.\w+$/, ""))),
    );
    for (const entry of further) found.add(entry);
    latest = further.filter(({ name }) => SCRIPT.test(name));
  }
  return [...found];
}

/** `read` gives a file's text. With `wholeTree`, the install can depend on any file. */
export function findInputs<Entry extends TreeEntry>(
  entries: Entry[],
  commands: string[],
  read: (name: string) => string,
): { inputs: Entry[]; wholeTree: boolean } {
  const words = commands.flatMap(wordsOf);
  const isNamed = namedBy(words, { folders: true });
  const programs = new Set(
    entries.flatMap(({ name }) =>
      name.endsWith("/package.json") ? programsOf(name, read(name)) : [],
    ),
  );
  const direct = entries.filter(
    ({ mode, name }) =>
      mode === "160000" || belongsToInstall(name) || isNamed(name) || programs.has(name),
  );
  // A script may name the files that it reads, and a list of requirements another list.
  const isScript = namedBy(words, { folders: false });
  const scripts = direct.filter(({ name }) =>
    MANIFEST.test(name) ? name.endsWith(".txt") : isScript(name),
  );
  const inputs = [...new Set([...direct, ...withAllTheyName(scripts, entries, read)])];
  // What a shell script runs counts as if the command had said it.
  const said = scripts
    .filter(({ name }) => /^#!.*sh\b/.test(read(name)) || name.endsWith(".sh"))
    .flatMap(({ name }) => wordsOf(read(name).replace(/(^|\s)#.*/g, "")))
    .concat(words);

  const takesSources = ({ mode, name }: Entry): boolean =>
    mode === "120000" ||
    TAKES_SOURCES.some(([file, text]) => file.test(name) && text.test(read(name))) ||
    (path.posix.basename(name) === "package.json" && hasOwnScript(read(name) || "{}", said));
  const wholeTree = said.some((word) => RUNS_TASK.test(word)) || inputs.some(takesSources);
  return { inputs, wholeTree };
}
