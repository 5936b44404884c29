import which from "which";
import { listFiles, readFileAt, resolveBase, type Repo } from "../git/repository";
import { CURRENT_REPO } from "../plan/plan";
import { UserError } from "../plan/user-error";
import { ask, type Probe } from "../workers/probe";
import { readConfig } from "./config";
import { detectOffers } from "./offers";
import { installSystemPackage, probeTools } from "./tool-probes";

/** What a first run in this repository needs, going by its config or else by its manifests. */
export async function probeRepository(repo: Repo): Promise<Probe[]> {
  const about = { id: "repository", name: "repository" };
  const base = await resolveBase(repo);
  if (!base) {
    const fix = 'git add -A && git commit -m "Start"';
    return [{ ...about, state: "problem", detail: "It has no commit to start from.", fix }];
  }
  const config = await readConfig(repo.dir).catch((error: unknown) => {
    if (error instanceof UserError) return error;
    throw error;
  });
  if (config instanceof UserError) return [{ ...about, state: "problem", detail: config.message }];

  const files = await listFiles(repo, base.commit);
  const at = { base: base.commit, baseSubject: base.subject, baseBranch: base.branch, branch: "" };
  const offers = await detectOffers(
    { ...repo, ...at, name: CURRENT_REPO, label: "" },
    new Set(files),
  );
  const given = [...(config.install ?? []), ...(config.setup ?? [])];
  const commands = [
    ...(given.length > 0 ? given : offers.install),
    ...(config.check ?? offers.check),
  ];
  const probes = await Promise.all([
    probeTools(commands),
    probeLfs(repo, base.commit),
    probeIdentity(repo),
  ]);
  return [{ ...about, state: "ok", detail: repo.dir }, ...probes.flat()];
}

async function probeLfs(repo: Repo, commit: string): Promise<Probe[]> {
  const attributes = (await readFileAt(repo, commit, ".gitattributes")) ?? "";
  if (!/^[^#\n]*filter=lfs/m.test(attributes) || (await which("git-lfs", { nothrow: true })))
    return [];
  const detail = "This repository keeps files in Git LFS, which is not on the PATH.";
  return [
    {
      id: "git-lfs",
      name: "git-lfs",
      state: "warning",
      detail,
      fix: installSystemPackage("git-lfs"),
    },
  ];
}

async function probeIdentity({ dir }: Repo): Promise<Probe[]> {
  if ((await ask("git", "-C", dir, "var", "GIT_AUTHOR_IDENT")).ok) return [];
  const detail = "Git does not know who you are, so it cannot commit in your name.";
  const fix = 'git config --global user.name "NAME" && git config --global user.email ADDRESS';
  return [{ id: "git-identity", name: "git identity", state: "warning", detail, fix }];
}
