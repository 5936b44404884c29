import { runAsUser } from "./as-user";
import { forgeOfRequest, GITHUB, GITLAB, type Forge, type Proposed, type Seen } from "./forges";
import { GitError } from "./git";
import { listFiles, readFileAt, type Repo } from "./repository";

const NOT_INSTALLED = 127;
const BODY_LENGTH = 60_000;
const TEMPLATE =
  /^((\.github\/|docs\/)?pull_request_template(\.md|\.txt)?|\.gitlab\/merge_request_templates\/default\.md)$/i;

/** Where a branch's request is; or with `pushed`, the page that opens one, if that is known. */
export interface Opened {
  url: string | null;
  state: Seen["state"] | "pushed";
  isNew: boolean;
}

function ask(
  repo: Repo,
  forge: Forge,
  args: string[],
  signal: AbortSignal,
  input?: string,
): ReturnType<typeof runAsUser> {
  return runAsUser([forge.program, ...args], {
    cwd: repo.dir,
    input,
    signal,
    env: { NO_COLOR: "1" },
  });
}

/** By the host's name, or else by which program is signed in to it. */
async function forgeOf(
  repo: Repo,
  { target }: Proposed,
  signal: AbortSignal,
): Promise<Forge | null> {
  if (!target || /github|\.ghe\./i.test(target.host)) return GITHUB;
  if (/gitlab/i.test(target.host)) return GITLAB;
  for (const forge of [GITHUB, GITLAB]) {
    const { exit } = await ask(
      repo,
      forge,
      ["auth", "status", `--hostname=${target.host}`],
      signal,
    );
    if (exit === 0) return forge;
  }
  return null;
}

function linkOnOtherHost(request: Proposed): string | null {
  const { target, fork, branch } = request;
  if (!target) return null;
  if (target.host !== "bitbucket.org") return GITHUB.link({ ...request, target });
  const query = new URLSearchParams({ source: branch });
  return `https://${target.host}/${(fork ?? target).path}/pull-requests/new?${query}`;
}

/** Opens a request for a branch that is pushed, or finds the one that is open. */
export async function openPullRequest(
  repo: Repo,
  whole: Proposed,
  signal: AbortSignal,
): Promise<Opened> {
  const request = { ...whole, body: whole.body.slice(0, BODY_LENGTH) };
  const { target, branch, body, draft } = request;
  const forge = await forgeOf(repo, request, signal);
  // Gitea and Forgejo have GitHub's addresses.
  if (!forge) return { url: linkOnOtherHost(request), state: "pushed", isNew: false };

  const { exit, stdout, said } = await ask(repo, forge, forge.create(request), signal, body);
  // A remote that is a folder has no requests.
  if (exit === NOT_INSTALLED || (exit !== 0 && !target && !/already exists/.test(said))) {
    return { url: target && forge.link({ ...request, target }), state: "pushed", isNew: false };
  }
  const created = exit === 0 && stdout.match(/https?:\/\/\S+/g)?.at(-1);
  if (created) return { url: created, state: draft ? "draft" : "open", isNew: true };

  // Asked a second time, either program fails but names the open request.
  const [, address, number] = /already exists[^]*?(?:(https?:\/\/\S+)|!(\d+))/.exec(said) ?? [];
  const url =
    address ?? (number && `https://${target?.host}/${target?.path}/-/merge_requests/${number}`);
  if (url) return { url, state: (await requestState(repo, url, signal)) ?? "open", isNew: false };
  throw new GitError(`${branch} is pushed, but ${forge.program} opened no pull request.\n${said}`);
}

export async function editPullRequest(
  repo: Repo,
  url: string,
  change: { title?: string; body?: string },
  signal: AbortSignal,
): Promise<void> {
  const forge = forgeOfRequest(url);
  const body = change.body?.slice(0, BODY_LENGTH);
  const { exit, said } = await ask(repo, forge, forge.edit(url, { ...change, body }), signal, body);
  if (exit !== 0)
    throw new GitError(`${url} is open, but ${forge.program} could not edit it.\n${said}`);
}

/** `null` when the host cannot be asked. */
export async function requestState(
  repo: Repo,
  url: string,
  signal: AbortSignal,
): Promise<Seen["state"] | null> {
  const forge = forgeOfRequest(url);
  try {
    return forge.read(JSON.parse((await ask(repo, forge, forge.view(url), signal)).stdout)).state;
  } catch {
    return null;
  }
}

export async function requestTemplate(repo: Repo, commit: string): Promise<string | null> {
  const file = (await listFiles(repo, commit)).find((name) => TEMPLATE.test(name));
  return file ? readFileAt(repo, commit, file) : null;
}
