// Every fact about the programs that open pull requests.
import * as z from "zod";
import type { Hosted } from "./remotes";

export interface Proposed {
  /** `null` where the remote's address does not say, and the program must work it out. */
  target: Hosted | null;
  /** Set when the branch is in another repository than `target`. */
  fork: Hosted | null;
  branch: string;
  base: string | null;
  title: string;
  body: string;
  draft: boolean;
}

export interface Seen {
  state: "draft" | "open" | "closed" | "merged";
}

export interface Forge {
  program: string;
  /** Each command gets the body on its standard input too. */
  create(request: Proposed): string[];
  edit(url: string, change: { title?: string; body?: string }): string[];
  view(url: string): string[];
  /** Of `view`'s output. */
  read(json: unknown): Seen;
  /** The page on which a person opens the request. */
  link(request: Proposed & { target: Hosted }): string;
}

const flag = (name: string, value: string | null | undefined): string[] =>
  value ? [`--${name}=${value}`] : [];
const headOf = ({ fork, branch }: Proposed): string =>
  fork ? `${fork.path.split("/")[0]}:${branch}` : branch;
const inPath = (ref: string): string =>
  encodeURIComponent(ref).replace(/%2F|%3A/g, decodeURIComponent);

export const GITHUB: Forge = {
  program: "gh",
  create: (request) => [
    ...["pr", "create", `--head=${headOf(request)}`, ...flag("base", request.base)],
    ...flag("repo", request.target && `${request.target.host}/${request.target.path}`),
    ...[`--title=${request.title}`, "--body-file=-", ...(request.draft ? ["--draft"] : [])],
  ],
  edit: (url, { title, body }) => [
    "pr",
    "edit",
    url,
    ...flag("title", title),
    ...flag("body-file", body && "-"),
  ],
  view: (url) => ["pr", "view", url, "--json=state,isDraft"],
  read(json) {
    const shape = { state: z.enum(["OPEN", "CLOSED", "MERGED"]), isDraft: z.boolean().optional() };
    const { state, isDraft } = z.object(shape).parse(json);
    const states = {
      OPEN: isDraft ? "draft" : "open",
      CLOSED: "closed",
      MERGED: "merged",
    } as const;
    return { state: states[state] };
  },
  link(request) {
    const { target, base, title } = request;
    const range = `${base ? `${inPath(base)}...` : ""}${inPath(headOf(request))}`;
    const query = new URLSearchParams({ expand: "1", title });
    return `https://${target.host}/${target.path}/compare/${range}?${query}`;
  },
};

const address = ({ host, path }: Hosted): string => `https://${host}/${path}`;

function numberIn(url: string): string[] {
  const [project = "", number = ""] = url.split("/-/merge_requests/");
  return [number, `--repo=${project}`];
}

export const GITLAB: Forge = {
  program: "glab",
  create: ({ target, fork, branch, base, title, body, draft }) => [
    ...["mr", "create", "--yes", `--source-branch=${branch}`, ...flag("target-branch", base)],
    ...[...flag("repo", target && address(target)), ...flag("head", (fork ?? target)?.path)],
    ...[`--title=${title}`, `--description=${body}`, ...(draft ? ["--draft"] : [])],
  ],
  edit: (url, { title, body }) => [
    "mr",
    "update",
    ...numberIn(url),
    ...flag("title", title),
    ...flag("description", body),
  ],
  view: (url) => ["mr", "view", ...numberIn(url), "--output=json"],
  read(json) {
    const { state, draft } = z
      .object({ state: z.string(), draft: z.boolean().optional() })
      .parse(json);
    return { state: state === "merged" || state === "closed" ? state : draft ? "draft" : "open" };
  },
  link({ target, fork, branch, base, title }) {
    const query = new URLSearchParams({
      "merge_request[source_branch]": branch,
      ...(base && { "merge_request[target_branch]": base }),
      "merge_request[title]": title,
    });
    return `${address(fork ?? target)}/-/merge_requests/new?${query}`;
  },
};

export function forgeOfRequest(url: string): Forge {
  return url.includes("/-/merge_requests/") ? GITLAB : GITHUB;
}
