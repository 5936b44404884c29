import { CURRENT_REPO, type Scope } from "./plan";

/** What judges or steers a worker, and so is never its own unless its task names it. */
export const PROTECTED_PATHS = [
  "wavegate.config.json",
  ".github/workflows/",
  ".github/actions/",
  ".gitlab-ci.yml",
  ".circleci/",
  ".buildkite/",
  "azure-pipelines.yml",
  "Jenkinsfile",
  ".husky/",
  ".githooks/",
  "lefthook.yml",
  ".pre-commit-config.yaml",
  "**/.claude/",
  "**/.codex/",
  "**/.gemini/",
  ".mcp.json",
];

/** Every file but the protected ones, among them `alsoProtected`. */
export function wholeRepository(alsoProtected: string[] = []): Scope {
  const except = [...PROTECTED_PATHS, ...alsoProtected];
  return { repo: CURRENT_REPO, path: "**", syntax: "path", except };
}
