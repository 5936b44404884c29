import * as z from "zod";
import { runAsUser } from "./as-user";
import { GitError } from "./git";
import type { Repo } from "./repository";

const NOT_INSTALLED = 127;
const PATIENCE_MS = 60_000;
const ISSUE = /^(?:#?(\d+)|(https?:\/\/[^\s/]+\/[^\s/]+\/[^\s/]+\/issues\/\d+)(?:[/?#]\S*)?)$/;

const issueSchema = z.object({
  title: z.string(),
  body: z.string(),
  url: z.string().regex(/^https?:\/\/\S+$/),
  comments: z.array(z.object({ body: z.string() })).nullish(),
});
export type Issue = z.infer<typeof issueSchema>;

/** The number or address that `text` is, as gh takes it. */
export function issueNamed(text: string): string | undefined {
  const [, number, address] = ISSUE.exec(text) ?? [];
  return number ?? address;
}

export async function readIssue(repo: Repo, name: string): Promise<Issue> {
  const { exit, stdout, said } = await runAsUser(
    ["gh", "issue", "view", name, "--json", "title,body,url,comments"],
    { cwd: repo.dir, signal: AbortSignal.timeout(PATIENCE_MS), env: { NO_COLOR: "1" } },
  ).catch((error: Error) => ({ exit: 1, stdout: "", said: error.message }));
  if (exit === NOT_INSTALLED) {
    throw new GitError("Reading an issue needs gh. Install it, or save the issue as a file.");
  }
  try {
    return issueSchema.parse(JSON.parse(stdout));
  } catch {
    throw new GitError(`gh could not read the issue ${name}.\n${said}`.trim());
  }
}
