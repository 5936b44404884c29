// Tells one failure from another by its output, without knowing the program that printed it.

const COMPLAINT =
  /fail|error|panic|fatal|exception|assert|expected|received|cannot|can't|could not|unable|not ok|not found|no such|missing|undefined|refused|timed out|[✗✕×✖●]|^E {2}|^\S+\.\w+:[\d#]/i;
const SUCCESS = /^(ok\b|[✓✔√]|(--- )?PASS\b|=== )|\b(PASSED|ok)( +\[.*\])?$| \.+ +\[ *\d+%\]$/;
/** How many tests failed depends on which changes are present, and says nothing of why. */
const TALLY =
  /\b\d+ (\w+ )?(passed|passing|failed|failing|errors?|failures?|problems?)\b|^\W*fail \d|\b(failures|errors)[=:] ?\d/i;
const MISSING =
  /cannot (find|import|load|resolve)|not (found|defined|a function)|no (such|module|attribute|member|exported)|undefined|unresolved/i;
const OUTAGE =
  /ECONN|ENOTFOUND|EAI_AGAIN|ENOSPC|connection refused|(not|n't|unable to|failed to) connect/i;
const PATH = /(?<![\w@./-])[\w@./-]+\.[a-z]\w*/gi;
/** Such a file is imported by its folder's name. */
const ENTRY_POINT = /^(index|mod|lib|main|__init__)$/;

/** What a run of a check printed, less what differs from one run to the next. */
export interface Symptoms {
  lines: Set<string>;
  /** The lines that say what went wrong; all of them, if none looks like that. */
  complaints: Set<string>;
}

export function symptomsOf(output: string): Symptoms {
  const lines = output
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /[a-z]/i.test(line) && !SUCCESS.test(line) && !TALLY.test(line));
  const complaints = lines.filter((line) => COMPLAINT.test(line));
  return {
    lines: new Set(lines.map(steady)),
    complaints: new Set((complaints.length > 0 ? complaints : lines).map(steady)),
  };
}

/** Digits inside a name stay: `test_1` is not `test_2`. */
function steady(line: string): string {
  return line
    .replace(/(\/tmp\/|\/T\/)[^\s/:'"]+/g, "$1#")
    .replace(/\b(0x[\da-f]+|(?=[a-f-]*\d)[\da-f][\da-f-]{6,})\b/gi, "#")
    .replace(/(?<![\w.]|[a-z]-)\d[\d.]*/gi, "#")
    .replace(/[ ([]*# ?([mµn]?s|secs?|seconds?)\b[)\]]?/g, "")
    .replace(/([-=_ ])\1+/g, "$1");
}

export function givesReason(lines: string[]): boolean {
  return lines.some((line) => COMPLAINT.test(line.replace(/fail\w*|not ok/gi, "")));
}

export function reportsOutage(lines: string[]): boolean {
  return lines.some((line) => OUTAGE.test(line));
}

/** The words by which other code would import these files. */
export function moduleNames(files: string[]): string[] {
  const names = files.flatMap((file) => {
    const [name = "", folder] = file.replace(/\/$/, "").split("/").toReversed();
    const stem = name.replace(/(?<=.)\.[^.]*$/, "");
    return (ENTRY_POINT.test(stem) || name.endsWith(".go") ? folder : stem) ?? [];
  });
  return [...new Set(names)];
}

export function namesFile(lines: string[]): boolean {
  return lines.some((line) => line.match(PATH)?.some((path) => path.includes("/")));
}

/** Whether a stack trace or a compiler's message leads into one of these files. */
export function pointsInto(lines: string[], files: string[]): boolean {
  const paths = lines.flatMap((line) => line.match(PATH) ?? []);
  const endsWith = (long: string, short: string): boolean => `/${long}`.endsWith(`/${short}`);
  return [...new Set(paths)].some((path) =>
    files.some((file) => endsWith(path, file) || endsWith(file, path)),
  );
}

/** Whether something that these files should have provided is reported missing. */
export function missesFrom(lines: string[], files: string[]): boolean {
  const words = new Set(
    lines
      .filter((line) => MISSING.test(line))
      .flatMap((line) => [...line.split(/[^\w-]+/), ...line.split(/[\W_]+/)]),
  );
  return moduleNames(files).some((name) => words.has(name));
}
