import { CURRENT_REPO, type Plan, type Scope } from "./plan";
import { normalisePath } from "./scope";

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

/** A person's globs as paths. A name may be a folder's, and a bare pattern holds at any depth. */
export function protectedPatterns(globs: string[] = []): string[] {
  return globs
    .map((glob) => normalisePath(glob.trim().replace(/^\/+/, "")))
    .filter(Boolean)
    .map((path) => (path.includes("*") && !path.includes("/") ? `**/${path}` : path))
    .flatMap((path) => (path.endsWith("/") ? path : [path, `${path}/`]));
}

/** Takes `globs` from each owner of a whole repository. What its task names stays its own. */
export function withProtected(plan: Plan, globs: string[] = []): Plan {
  const patterns = protectedPatterns(globs);
  if (patterns.length === 0) return plan;
  const narrowed = (scope: Scope): Scope =>
    scope.path === "**" ? { ...scope, except: [...(scope.except ?? []), ...patterns] } : scope;
  const nodes = plan.nodes.map((node) => ({ ...node, owns: node.owns.map(narrowed) }));
  return { ...plan, nodes };
}
