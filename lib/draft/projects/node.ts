import type { Folder, ProjectCommands } from "./folder";

const MOST_MEMBERS = 40;
const SCRIPTS = [
  ["build"],
  ["typecheck", "type-check", "check-types", "check:types", "types", "tsc"],
  ["lint"],
  ["test"],
];

type Manifest = Partial<
  Record<"scripts" | "dependencies" | "devDependencies", Record<string, string>>
> & { workspaces?: unknown; packageManager?: unknown };

async function readManifest(folder: Folder): Promise<Manifest> {
  try {
    return JSON.parse((await folder.read("package.json")).trim()) ?? {};
  } catch {
    return {};
  }
}

function nodeInstaller({ has }: Folder, { packageManager }: Manifest): string {
  const declared = /^(pnpm|yarn|bun)@/.exec(String(packageManager))?.[1];
  const yarnFlag = has(".yarnrc.yml") ? "--immutable" : "--frozen-lockfile";
  const locked = [
    has("package-lock.json") || has("npm-shrinkwrap.json") ? "npm ci" : "",
    has("pnpm-lock.yaml") ? "pnpm install --frozen-lockfile" : "",
    has("yarn.lock") ? `yarn install ${yarnFlag}` : "",
    has("bun.lock") || has("bun.lockb") ? "bun install --frozen-lockfile" : "",
  ].filter(Boolean);
  const manager = declared ?? (has("pnpm-workspace.yaml") ? "pnpm" : undefined);
  if (!manager) return locked[0] ?? "npm install --no-package-lock";
  return locked.find((command) => command.startsWith(manager)) ?? `${manager} install`;
}

export async function nodeCommands(folder: Folder, below: Folder[]): Promise<ProjectCommands> {
  const manifest = await readManifest(folder);
  const installer = nodeInstaller(folder, manifest);
  const [manager = "npm"] = installer.split(" ");
  const isWorkspace = folder.has("pnpm-workspace.yaml") || Boolean(manifest.workspaces);
  const members = isWorkspace ? below.slice(0, MOST_MEMBERS) : [];
  const manifests = await Promise.all(members.map(readManifest));
  const inEveryMember: Record<string, (script: string) => string> = {
    npm: (script) => `npm run ${script} --workspaces --if-present`,
    pnpm: (script) => `pnpm --recursive run ${script}`,
    bun: (script) => `bun run --filter "*" ${script}`,
    yarn: (script) =>
      folder.has(".yarnrc.yml")
        ? `yarn workspaces foreach --all --topological run ${script}`
        : `yarn workspaces run ${script}`,
  };
  const defines = (script: string) => (each: Manifest) =>
    Boolean(each.scripts?.[script]) && !each.scripts?.[script]?.includes("no test specified");

  const check = SCRIPTS.flatMap((spellings) => {
    const own = spellings.find((script) => defines(script)(manifest));
    if (own) return `${manager} run ${own}`;
    return spellings
      .filter((script) => manifests.some(defines(script)))
      .flatMap((script) => inEveryMember[manager]?.(script) ?? []);
  });
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  const needsInstall = isWorkspace || packages.length > 0 || /ci$|--(frozen|imm)/.test(installer);
  return { install: needsInstall ? [installer] : [], check, coversBelow: isWorkspace };
}
