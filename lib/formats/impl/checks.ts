import { CURRENT_REPO, type Check, type Plan, type PlanNode } from "../../plan/plan";
import type { Findings } from "../findings";
import { stated } from "../reading";
import { entriesOf } from "../shape";
import {
  findAuthorFolders,
  holds,
  withoutTrailingSlash,
  type AuthorFolder,
} from "./author-folders";
import type { Repos } from "./repos";
import type { Impl } from "./schema";

/** `cd` or `pushd` into an absolute or home folder, quoted or not. */
const CHANGE_FOLDER =
  /(?<=^|[\s;&|("'])(cd|pushd)[ \t]+(?:"((?:[/~]|\$HOME)[^"]*)"|'(\/[^']*)'|((?:[/~]|\$HOME)(?:\\.|[^\s;&|)"'\\])*))/g;

const PHASES = ["PRE_VALIDATION", "VALIDATION", "POST_VALIDATION"];

export function readChecks(
  impl: Impl,
  agents: PlanNode[],
  repos: Repos,
  findings: Findings,
): Pick<Plan, "checks" | "authorFolders"> {
  const written = writtenChecks(impl, repos, findings);
  const visits = written.flatMap(({ check }) =>
    [...check.command.matchAll(CHANGE_FOLDER)]
      .map((match) => ({
        folder: folderIn(match),
        repo: check.repo === CURRENT_REPO ? undefined : check.repo,
      }))
      .filter(({ folder }) => folder !== "/" && folder !== "/tmp"),
  );
  const authorFolders = findAuthorFolders(impl, visits, agents, repos);

  const checks = written.map(({ check, line }) => {
    const command = pointAtMergedTrees(check, authorFolders, repos);
    if (command === check.command) return check;
    const message = `The check "${check.command}" names a folder on its author's machine. It will run on the merged tree as "${command}".`;
    findings.warn(
      "CHECK-REWRITTEN",
      { line },
      message,
      "Confirm that the new command tests what was meant.",
    );
    return { ...check, command, original: check.command };
  });
  return { checks, authorFolders };
}

function writtenChecks(
  impl: Impl,
  repos: Repos,
  findings: Findings,
): { check: Check; line: number }[] {
  const phaseOf = (phase = "VALIDATION"): number =>
    PHASES.indexOf(PHASES.includes(phase) ? phase : "VALIDATION");
  const gates = entriesOf(impl.quality_gates?.gates)
    .map(([index, gate]) => ({ ...gate, line: findings.lineOf(["quality_gates", "gates", index]) }))
    .filter(({ command }) => command?.trim())
    .sort((a, b) => phaseOf(a.phase) - phaseOf(b.phase));
  const fallbacks: typeof gates = [
    { type: "lint", command: impl.lint_command, line: findings.lineOf(["lint_command"]) },
    { type: "test", command: impl.test_command, line: findings.lineOf(["test_command"]) },
  ].filter(({ command }) => command?.trim() && !/^(none|n\/a)$/i.test(command.trim()));

  const ids = new Set<string>();
  return (gates.length > 0 ? gates : fallbacks).map((gate) => {
    const type = gate.type?.trim() || "check";
    const id = ids.has(type) ? `${type}-${ids.size + 1}` : type;
    ids.add(id);
    const check = stated<Check>({
      id,
      command: gate.command?.trim() ?? "",
      shell: true,
      repo: repos.resolve(gate.repo),
      required: gate.required ?? true,
      fix: gate.fix ?? false,
      description: gate.description,
    });
    return { check, line: gate.line };
  });
}

function folderIn([, , doubleQuoted, singleQuoted, bare = ""]: readonly (
  string | undefined
)[]): string {
  return withoutTrailingSlash(doubleQuoted ?? singleQuoted ?? bare.replace(/\\(.)/g, "$1"));
}

/** Run as written, a check would test its author's checkout and pass falsely. */
function pointAtMergedTrees(check: Check, folders: AuthorFolder[], repos: Repos): string {
  const innermostFirst = folders.toSorted((a, b) => b.folder.length - a.folder.length);
  const moved = check.command.replace(CHANGE_FOLDER, (...match: string[]) => {
    const target = folderIn(match);
    const home = innermostFirst.find(({ folder }) => holds(folder, target));
    if (!home) return match[0] ?? "";
    return `${match[1]} "${repos.treeVariable(home.repo)}${target.slice(home.folder.length)}"`;
  });

  const command = innermostFirst.reduce((text, { folder, repo }) => {
    const mention = new RegExp(
      `(?<=^|[\\s="'])${folder.replace(/[^\w/]/g, "\\$&")}(?![\\w.-])`,
      "g",
    );
    return text.replace(mention, (_, offset: number) =>
      variableAfter(text.slice(0, offset), repos.treeVariable(repo)),
    );
  }, moved);
  const [first = "", ...rest] = command.split("&&");
  const staysPut = rest.length > 0 && first.trim() === `cd "${repos.treeVariable(check.repo)}"`;
  return staysPut ? rest.join("&&").trim() : command;
}

/** The variable, quoted so that it expands to one word after `before`. */
function variableAfter(before: string, variable: string): string {
  const openQuote = before.replace(/\\.|"(?:\\.|[^"\\])*"|'[^']*'/g, "").match(/["']/)?.[0];
  if (openQuote === '"') return variable;
  return openQuote ? `'"${variable}"'` : `"${variable}"`;
}
