import { homedir } from "node:os";
import path from "node:path";
import { ignoredPaths } from "../git/checkout";
import { readFileAt } from "../git/repository";
import type { Finding } from "../plan/finding";
import type { RunRepo } from "../run/proposal";
import type { Options } from "../settings/settings";

/** What a repository's manifests suggest. Nothing here runs until a person accepts it. */
export interface Offers {
  install: string[];
  check: string[];
  copy: string[];
}

const INSTALLERS: [lockfile: string, command: string][] = [
  ["package-lock.json", "npm ci"],
  ["pnpm-lock.yaml", "pnpm install --frozen-lockfile"],
  ["yarn.lock", "yarn install --frozen-lockfile"],
  ["bun.lock", "bun install --frozen-lockfile"],
  ["uv.lock", "uv sync --frozen"],
  ["poetry.lock", "poetry install"],
  ["Gemfile.lock", "bundle install"],
  ["composer.lock", "composer install"],
];

const TESTERS: [manifest: string, command: string][] = [
  ["go.mod", "go test ./..."],
  ["Cargo.toml", "cargo test"],
  ["pytest.ini", "pytest"],
  ["pom.xml", "mvn test"],
  ["gradlew", "./gradlew test"],
];

const CACHES: [manifest: string, ...folders: string[]][] = [
  ["package.json", ".npm"],
  ["pnpm-lock.yaml", ".local/share/pnpm/store", ".cache/pnpm"],
  ["yarn.lock", ".cache/yarn"],
  ["go.mod", ".cache/go-build", "go/pkg/mod"],
  ["Cargo.toml", ".cargo/registry", ".cargo/git"],
  ["uv.lock", ".cache/uv"],
];

const ENV_FILE = /(^|\/)\.env(\.[\w.-]+)?$/;

/** The download caches that this repository's tools cannot work without. */
export function cachesFor(files: ReadonlySet<string>): string[] {
  return CACHES.filter(([manifest]) => files.has(manifest)).flatMap(([, ...folders]) =>
    folders.map((folder) => path.join(homedir(), folder)),
  );
}

export async function detectOffers(repo: RunRepo, files: ReadonlySet<string>): Promise<Offers> {
  const present = (table: [string, string][]): string[] =>
    table.filter(([file]) => files.has(file)).map(([, command]) => command);
  const [manifest, ignored] = await Promise.all([
    readManifest(repo, files),
    ignoredPaths(repo.dir),
  ]);
  const install = present(INSTALLERS);
  const hasPackages =
    Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0;
  const manager = install.map((command) => /^(p?npm|yarn|bun) /.exec(command)?.[1]).find(Boolean);
  if (hasPackages && !manager) install.push("npm install --no-package-lock");

  const scripts = ["build", "lint", "test"].filter((name) => manifest.scripts?.[name]);
  return {
    install,
    check: [...scripts.map((name) => `${manager ?? "npm"} run ${name}`), ...present(TESTERS)],
    copy: ignored.filter((file) => ENV_FILE.test(file)),
  };
}

type Manifest = Partial<
  Record<"scripts" | "dependencies" | "devDependencies", Record<string, string>>
>;

async function readManifest(repo: RunRepo, files: ReadonlySet<string>): Promise<Manifest> {
  if (!files.has("package.json")) return {};
  try {
    return JSON.parse((await readFileAt(repo, repo.base, "package.json")) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** Leaves out each kind about which the person or the plan has already said something. */
export function stillOpen(offers: Offers, options: Options, hasChecks: boolean): Offers {
  return {
    // A set-up may well be what installs.
    install: options.install || options.setup ? [] : offers.install,
    check: hasChecks || options.check ? [] : offers.check,
    copy: options.copy ? [] : offers.copy,
  };
}

export function readinessWarnings(open: Offers, hasChecks: boolean): Finding[] {
  const flags = (name: keyof Offers): string =>
    open[name].map((value) => `--${name} "${value}"`).join(" ");
  const warnings = [
    open.install.length > 0 && {
      code: "NO-SETUP",
      message: "Worktrees start without installed dependencies, and nothing installs them.",
      remedy: `Add ${flags("install")}.`,
    },
    open.copy.length > 0 && {
      code: "NOT-COPIED",
      message: `Git ignores ${open.copy.join(", ")}, so workers and checks will not find it.`,
      remedy: `If they need it, add ${flags("copy")}.`,
    },
    !hasChecks && {
      code: "NO-CHECKS",
      message: "No check will verify the merged waves.",
      remedy: `Add ${flags("check") || "--check CMD"}.`,
    },
  ];
  return warnings.flatMap((warning) => (warning ? { ...warning, severity: "warning" } : []));
}
