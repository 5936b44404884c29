// The files that a task names. Missing one only costs parallelism, so what is doubtful is left out.
import type { Task } from "./task";

const EXTENSIONS =
  /\.([cm]?[jt]sx?|json[c5]?|ya?ml|toml|ini|cfg|xml|html?|s?css|vue|svelte|astro|mdx?|rst|txt|py|rb|go|mod|rs|java|kts?|gradle|swift|cs|csproj|sln|razor|xaml|php|c|h|cc|cpp|hpp|exs?|lua|dart|sh|ps1|sql|proto|prisma|graphql|tf|lock)$/i;
const WITHOUT_EXTENSION =
  /(^|\/)(Makefile|Dockerfile|Gemfile|Justfile|LICENSE|\.[a-z]+(ignore|rc)|\.env\.\w+)$/;
/** Tasks cite the documents beside the list, and name products such as Next.js. */
const NOT_A_FILE =
  /^((spec|plan|design|requirements|research|data-model|quickstart|proposal|tasks)\.md|[A-Z][a-z]+\.js)$/;
const ALSO_AT_ROOT = /^[^.]*$|^\.|\.config\.|\.(md|json|toml|ya?ml|mod|lock|txt)$/;
/** Lines, or a name, within the file. */
const PLACE_IN_FILE = /(:~?L?\d[\d, +–-]*|#L\d[\dL-]*|(?<=\.\w{1,8})(:[^/]*| \(.*\)))$/;
/** These scripts put no space between a word and a path. */
const UNSPACED =
  /^[^/.]*[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}](?=[\w.-]+\/|[A-Za-z_][\w.-]*\.[a-z])|(?<=\.[a-z]{1,6})[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}].*/gu;
const MOST_ALTERNATIVES = 100;

/** Paths in running text, with or without backticks. */
export function pathsInProse(text: string): string[] {
  const words = text
    .replace(/\]\([^()\s]*\)/g, "]")
    // A formatter takes the underscores of `__init__.py` for emphasis.
    .replace(/\\(?=[_*[\]])/g, "")
    .replace(/(?<=\/)\*\*(\w+)\*\*(?=[./])/g, "__$1__")
    .split(/[\s`"“”'<>|;—→，。、：；（）「」]+/)
    .filter((word) => word.length < 300 && !word.includes("://"))
    .flatMap((word) => (word.includes("{") ? word : word.split(",")))
    .map((word) => withoutPunctuation(word.replace(UNSPACED, "")));
  return words.flatMap(alternatives).filter(isPath);
}

/** The paths in backticks of an entry that is known to list files. */
export function pathsInEntry(text: string): string[] {
  const quoted = [...text.matchAll(/`([^`\n]{1,1000})`/g)].flatMap(([, code = ""]) =>
    alternatives(code.trim().replace(PLACE_IN_FILE, "")),
  );
  if (quoted.length === 0) return pathsInProse(text);
  // The first is a file for sure. A later one may be a name in a remark, as in "(add `run`)".
  return quoted.filter(
    (path, index) => (index === 0 && /^[^\s$<(]\S*$/.test(path)) || isPath(path),
  );
}

/**
 * A list gives a source file's whole path once, and then only its name. A name whose path it never
 * gives, though it keeps such files in folders, is `unplaced`.
 */
export function withFullPaths(tasks: Task[]): Task[] {
  const byName = new Map<string, Set<string>>();
  for (const path of tasks.flatMap(({ files }) => files)) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (name === path || name === "" || ALSO_AT_ROOT.test(name)) continue;
    byName.set(name, (byName.get(name) ?? new Set<string>()).add(path));
  }
  const extension = (name: string): string => name.slice(name.lastIndexOf("."));
  const inFolders = new Set([...byName.keys()].map(extension));
  const full = (path: string): string[] =>
    byName.get(path)?.size === 1 ? [...byName.get(path)!] : [path];
  return tasks.map((task) => {
    const files = task.files.flatMap(full);
    const unplaced = files.filter(
      (path) =>
        /^[\w.-]+$/.test(path) && !ALSO_AT_ROOT.test(path) && inFolders.has(extension(path)),
    );
    return { ...task, files, unplaced };
  });
}

function withoutPunctuation(word: string): string {
  const bare = word.replace(/^(\*\*|\()+(?![^/]*\)\/)|(\*\*(?<!\/\*\*)|[.,:!?)])+$/g, "");
  return bare
    .replace(/^[_*]?(.*\.[a-z\d]+)[.)]?[_*]$/i, "$1")
    .replace(/^\[(?![^/]*\][/.])|\]$/g, "")
    .replace(PLACE_IN_FILE, "");
}

/** `src/{a,b}.ts` is two files. */
export function alternatives(path: string): string[] {
  const [, before, choices, after] = /^([^{}]*)\{([^{}]*,[^{}]*)\}([^{}]*)$/.exec(path) ?? [];
  const each = choices?.split(",").slice(0, MOST_ALTERNATIVES);
  return each?.map((choice) => `${before}${choice.trim()}${after}`) ?? [path];
}

function isPath(word: string): boolean {
  if (!/^[\p{L}\p{N}_.~/\\@*([-][\p{L}\p{M}\p{N}_.~/\\@*()[\]+:-]*$/u.test(word)) return false;
  if (NOT_A_FILE.test(word) || /^\*?\.\w+$/.test(word)) return WITHOUT_EXTENSION.test(word);
  // "/api/users/" is more often a route than a folder.
  if (word.endsWith("/")) return /^[\w.]/.test(word);
  return (
    EXTENSIONS.test(word) || WITHOUT_EXTENSION.test(word) || /\w\/[^/]*\.[a-z]\w{0,7}$/.test(word)
  );
}
