import { detectOffers } from "../draft/offers";
import { gitFields } from "../git/git";
import { inStore, listFiles } from "../git/repository";
import { learnTestPairs } from "../plan/test-pairs";
import type { RunRepo } from "../run/proposal";
import type { Options } from "../settings/settings";

const LISTED = 40;
/** Up to this many files, the list itself says more than a summary. */
const FEW_FILES = 150;
const COMMITS_READ = 500;
/** A commit that touches more is a sweep, and says nothing about what belongs together. */
const LARGEST_COMMIT = 20;
const TIMES_TOGETHER = 2;

/** What code can tell the scout about a repository, so that it spends no calls on it. */
export async function repositoryFacts(repo: RunRepo, options: Options): Promise<string> {
  const files = new Set(await listFiles(repo, repo.base));
  const [offers, history] = await Promise.all([detectOffers(repo, files), recentCommits(repo)]);
  const { maxWorkers, maxWaves } = options;
  const sections: [string, string[]][] = [
    [`Layout (${files.size} files)`, files.size <= FEW_FILES ? [...files] : capped(folders(files))],
    ["Installs", options.install ?? offers.install],
    ["Checks", options.check ?? offers.check],
    ["Tests beside their sources", capped(testPairs(files))],
    ["Files that change together", capped(changedTogether(history, files))],
    [
      "Limits of the run",
      [
        ...(maxWorkers ? [`At most ${maxWorkers} agents at once.`] : []),
        ...(maxWaves ? [`At most ${maxWaves} waves.`] : []),
      ],
    ],
  ];
  const described = sections.map(
    ([title, lines]) =>
      `### ${title}\n\n${lines.map((line) => `- ${line}`).join("\n") || "None found."}`,
  );
  return ["## Facts about the repository", ...described].join("\n\n");
}

function capped(lines: string[]): string[] {
  const more = lines.length - LISTED;
  return more > 0 ? [...lines.slice(0, LISTED), `…and ${more} more`] : lines;
}

/** The most frequent comes first. */
function tally(keys: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

function folders(files: ReadonlySet<string>): string[] {
  const folderOf = (file: string): string => file.split("/").slice(0, -1).slice(0, 2).join("/");
  return tally([...files].map(folderOf)).map(([folder, count]) => `${folder || "."}/ (${count})`);
}

function testPairs(files: ReadonlySet<string>): string[] {
  return [...learnTestPairs(files).testsOf].map(([file, tests]) => `${file}: ${tests.join(", ")}`);
}

/** The files of each commit. A path never starts with a slash, so one marks where a commit does. */
async function recentCommits(repo: RunRepo): Promise<string[][]> {
  const format = ["--format=tformat:/", "--name-only", "--no-renames", "--no-show-signature", "-z"];
  const args = ["log", "--no-merges", `-${COMMITS_READ}`, ...format, repo.base, "--"];
  const commits: string[][] = [];
  for (const field of await gitFields(args, inStore(repo))) {
    if (field === "/") commits.push([]);
    else commits.at(-1)?.push(field.replace(/^\n/, ""));
  }
  return commits;
}

function changedTogether(commits: string[][], files: ReadonlySet<string>): string[] {
  const pairs = commits
    .filter((changed) => changed.length <= LARGEST_COMMIT)
    .map((changed) => changed.filter((file) => files.has(file)).sort())
    .flatMap((changed) =>
      changed.flatMap((a, index) => changed.slice(index + 1).map((b) => `${a} and ${b}`)),
    );
  return tally(pairs)
    .filter(([, times]) => times >= TIMES_TOGETHER)
    .map(([pair, times]) => `${pair} (${times} commits)`);
}
