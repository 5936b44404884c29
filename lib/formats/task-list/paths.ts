// The files that a task names. Missing one only costs parallelism, so what is doubtful is left out.

const EXTENSIONS =
  /\.([cm]?[jt]sx?|json[c5]?|ya?ml|toml|ini|cfg|xml|html?|s?css|vue|svelte|astro|mdx?|rst|txt|py|rb|go|mod|rs|java|kts?|gradle|swift|cs|csproj|sln|razor|xaml|php|c|h|cc|cpp|hpp|exs?|lua|dart|sh|ps1|sql|proto|prisma|graphql|tf|lock)$/i;
const WITHOUT_EXTENSION =
  /(^|\/)(Makefile|Dockerfile|Gemfile|Justfile|LICENSE|\.[a-z]+(ignore|rc)|\.env\.\w+)$/;
/** Tasks cite the documents beside the list, and name products such as Next.js. */
const NOT_A_FILE =
  /^((spec|plan|design|requirements|research|data-model|quickstart|proposal|tasks)\.md|[A-Z][a-z]+\.js)$/;
const ALSO_AT_ROOT = /^[^.]*$|^\.|\.(md|json|toml|ya?ml|mod|lock|txt)$/;
const LINE_NUMBERS = /(:~?L?\d[\d,+–-]*|#L\d[\dL-]*)$/;
const MOST_ALTERNATIVES = 100;

/** Paths in running text, with or without backticks. */
export function pathsInProse(text: string): string[] {
  const words = text
    .replace(/\]\([^)\s]*\)/g, "]")
    .split(/[\s`"“”'<>|;，。、：；（）「」]+/)
    .filter((word) => word.length < 300 && !word.includes("://"))
    .map(withoutPunctuation);
  return words.flatMap(alternatives).filter(isPath);
}

/** The paths in backticks of an entry that is known to list files. */
export function pathsInEntry(text: string): string[] {
  const quoted = [...text.matchAll(/`([^`\n]{1,1000})`/g)].flatMap(([, code = ""]) =>
    alternatives(code.trim().replace(LINE_NUMBERS, "")),
  );
  if (quoted.length === 0) return pathsInProse(text);
  // The first is a file for sure. A later one may be a name in a remark, as in "(add `run`)".
  return quoted.filter(
    (path, index) => (index === 0 && /^[^\s$<(]\S*$/.test(path)) || isPath(path),
  );
}

/** A list gives a source file's whole path once, and then only its name. */
export function withFullPaths<Task extends { files: string[] }>(tasks: Task[]): Task[] {
  const byName = new Map<string, Set<string>>();
  for (const path of tasks.flatMap(({ files }) => files)) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (name === path || name === "" || ALSO_AT_ROOT.test(name)) continue;
    byName.set(name, (byName.get(name) ?? new Set<string>()).add(path));
  }
  const full = (path: string): string[] =>
    byName.get(path)?.size === 1 ? [...byName.get(path)!] : [path];
  return tasks.map((task) => ({ ...task, files: task.files.flatMap(full) }));
}

function withoutPunctuation(word: string): string {
  const bare = word.replace(/^(\*\*|\()+(?![^/]*\)\/)|(\*\*(?<!\/\*\*)|[.,:!?)])+$/g, "");
  return bare.replace(/^\[(?![^/]*\][/.])|\]$/g, "").replace(LINE_NUMBERS, "");
}

/** `src/{a,b}.ts` is two files. */
function alternatives(path: string): string[] {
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
