import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { configLines, isOn, quoted, settingsOfCheckout, sparseFile } from "./checkout-config";
import { shareFilterState } from "./filters";
import { git } from "./git";
import { inStore, oncePerRepo, type Repo } from "./repository";

const BRANCH = "refs/heads/wavegate-work";
const COPIED = ["shallow", "info/exclude", "info/attributes"];

const sharedRefs = oncePerRepo((repo) =>
  git(
    [
      "for-each-ref",
      "--format=%(objectname) %(refname)",
      "refs/heads",
      "refs/remotes",
      "refs/tags",
    ],
    inStore(repo),
  ),
);

/**
 * Gives a worktree a git folder of its own, which borrows the user's objects and repeats their
 * config. In a linked worktree a worker's stash, branches and `git config` would be the user's.
 */
export async function writePrivateFolder(
  tree: { repo: Repo; dir: string; gitDir: string; needs?: string[] },
  commit: string,
  index: string,
): Promise<void> {
  const { repo, gitDir } = tree;
  const sha256 = commit.length === 64;
  const [refs, settings] = await Promise.all([sharedRefs(repo), settingsOfCheckout(repo)]);
  const patterns = isOn(settings, "core.sparsecheckout") && sparsePatterns(repo, tree.needs ?? []);
  const files = {
    HEAD: `ref: ${BRANCH}`,
    [BRANCH]: commit,
    "objects/info/alternates": quoted(path.join(repo.gitDir, "objects")),
    ...(refs && { "packed-refs": refs }),
    ...(patterns && { "info/sparse-checkout": patterns }),
    config: [
      ...settings.map(configLines),
      `[core]\nrepositoryformatversion = ${sha256 ? 1 : 0}\nbare = false`,
      // What was added to the patterns need not fit the form of a cone.
      `sparseCheckout = ${!!patterns}\nsparseCheckoutCone = false`,
      "[gc]\nauto = 0",
      // These commits are never merged, so they are not worth a signing prompt.
      "[commit]\ngpgSign = false",
      sha256 ? "[extensions]\nobjectFormat = sha256" : "",
    ].join("\n"),
  };

  // Synchronous, because handing such small writes to a thread costs more than making them.
  for (const folder of ["refs/heads", "objects/info", "info"]) {
    mkdirSync(path.join(gitDir, folder), { recursive: true });
  }
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(path.join(gitDir, name), `${text}\n`);
  }
  for (const name of COPIED.filter((name) => existsSync(path.join(repo.gitDir, name)))) {
    copyFileSync(path.join(repo.gitDir, name), path.join(gitDir, name));
  }
  shareFilterState(repo, gitDir);
  copyFileSync(index, path.join(gitDir, "index"));
  // Git tells by the index's own time which files it cannot trust to be unchanged.
  const { atime, mtime } = statSync(index);
  utimesSync(path.join(gitDir, "index"), atime, mtime);
  writeFileSync(path.join(tree.dir, ".git"), `gitdir: ${gitDir}\n`);
}

function sparsePatterns(repo: Repo, needs: string[]): string | null {
  const file = sparseFile(repo);
  if (!existsSync(file)) return null;
  const added = needs.map((name) => `/${name.replace(/[\\*?[ ]/g, "\\$&")}`);
  return [readFileSync(file, "utf8").trimEnd(), ...added].join("\n");
}
