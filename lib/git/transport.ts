// Moves commits between machines through a git remote. No local ref or FETCH_HEAD is written.
import path from "node:path";
import { writeCommit } from "./commits";
import { git, runGit, type GitOptions } from "./git";
import { inStore, type Repo } from "./repository";

/** A clone, and the name of the remote that it shares with the other machines. */
export interface Link {
  repo: Repo;
  remote: string;
}

export interface RefAt {
  ref: string;
  commit: string;
}

const MAX_PARCEL_FILE_BYTES = 32 * 1024 * 1024;
const PUSH = ["push", "--quiet", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];

/** In the checkout, because a remote's address may be a path relative to it. */
function over({ repo }: Link, ...config: string[]): GitOptions {
  return { cwd: repo.dir, config: ["http.lowSpeedLimit=1", "http.lowSpeedTime=60", ...config] };
}

export async function hasRemote({ repo, remote }: Link): Promise<boolean> {
  return (await git(["remote"], { cwd: repo.dir })).split("\n").includes(remote);
}

/** Pushes all or nothing. With `onlyWhile`, nothing unless the remote still holds that ref. */
export async function pushRefs(link: Link, refs: RefAt[], onlyWhile?: RefAt): Promise<void> {
  const lease = onlyWhile ? [`--force-with-lease=${onlyWhile.ref}:${onlyWhile.commit}`] : [];
  const specs = refs.concat(onlyWhile ?? []).map(({ ref, commit }) => `${commit}:${ref}`);
  await git([...PUSH, "--atomic", ...lease, "--", link.remote, ...specs], over(link));
}

/** Each ref under `folder`, with its commit. */
export async function listRemoteRefs(link: Link, folder: string): Promise<Map<string, string>> {
  const listing = await git(["ls-remote", "--refs", "--", link.remote, `${folder}/*`], over(link));
  const found = listing.split("\n").flatMap((line): [string, string][] => {
    const [commit = "", ref = ""] = line.split("\t");
    return ref.startsWith(`${folder}/`) ? [[ref, commit]] : [];
  });
  return new Map(found);
}

export async function deleteRemoteRefs(link: Link, refs: string[]): Promise<void> {
  const specs = refs.map((ref) => `:${ref}`);
  if (specs.length > 0) await git([...PUSH, "--", link.remote, ...specs], over(link));
}

/** `inspect` refuses malformed objects, such as a tree that holds `.git` or `..`. */
export async function fetchRefs(
  link: Link,
  refs: string[],
  { inspect = false } = {},
): Promise<void> {
  const config = inspect ? ["fetch.fsckObjects=true"] : [];
  await git([...FETCH, "--refmap=", "--", link.remote, ...refs], over(link, ...config));
}

/** A commit without parents that holds only `files`, each under its base name. */
export async function writeParcel(repo: Repo, files: string[], message: string): Promise<string> {
  const blobs = await git(["hash-object", "-w", "--no-filters", "--", ...files], inStore(repo));
  const input = blobs
    .split("\n")
    .map((blob, index) => `100644 blob ${blob}\t${path.basename(files[index] ?? "")}\n`)
    .join("");
  return writeCommit(repo, await git(["mktree"], { ...inStore(repo), input }), [], message);
}

/** `null` if the parcel holds no such file. */
export async function readParcel(repo: Repo, parcel: string, name: string): Promise<string | null> {
  const options = { ...inStore(repo), allow: [128], maxBytes: MAX_PARCEL_FILE_BYTES };
  const { stdout, exit } = await runGit(["cat-file", "blob", `${parcel}:${name}`], options);
  return exit === 128 ? null : stdout;
}
