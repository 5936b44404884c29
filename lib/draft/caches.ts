import { homedir } from "node:os";
import path from "node:path";

/** Where the tools keep downloads on this machine, by the names of the files that call for them. */
function cacheTable(env: NodeJS.ProcessEnv): [file: RegExp, ...folders: string[]][] {
  const home = (...names: string[]): string => path.join(homedir(), ...names);
  const onMac = process.platform === "darwin";
  const xdgCache = (name: string): string => path.join(env.XDG_CACHE_HOME || home(".cache"), name);
  const cache = (name: string): string => (onMac ? home("Library/Caches", name) : xdgCache(name));
  const data = (name: string): string => path.join(env.XDG_DATA_HOME || home(".local/share"), name);
  const goPath = env.GOPATH?.split(path.delimiter)[0] || home("go");
  const cargo = env.CARGO_HOME || home(".cargo");
  return [
    [
      /^package\.json$/,
      env.npm_config_cache || env.NPM_CONFIG_CACHE || home(".npm"),
      env.COREPACK_HOME || xdgCache("node/corepack"),
      cache("node-gyp"),
    ],
    [
      /^pnpm-(lock|workspace)\.yaml$/,
      // Not its whole home, which is on the user's PATH.
      ...["store", ".tools"].map((name) =>
        path.join(env.PNPM_HOME || (onMac ? home("Library/pnpm") : data("pnpm")), name),
      ),
      cache("pnpm"),
    ],
    [
      /^yarn\.lock$/,
      env.YARN_CACHE_FOLDER || cache(onMac ? "Yarn" : "yarn"),
      env.YARN_GLOBAL_FOLDER || (env.XDG_DATA_HOME ? data("yarn/berry") : home(".yarn/berry")),
    ],
    [
      /^bun\.lockb?$/,
      env.BUN_INSTALL_CACHE_DIR || path.join(env.BUN_INSTALL || home(".bun"), "install/cache"),
    ],
    [
      /^go\.mod$/,
      env.GOCACHE || cache("go-build"),
      env.GOMODCACHE || path.join(goPath, "pkg/mod"),
      path.join(goPath, "pkg/sumdb"),
    ],
    [/^Cargo\.toml$/, path.join(cargo, "registry"), path.join(cargo, "git")],
    [
      /^uv\.lock$/,
      env.UV_CACHE_DIR || xdgCache("uv"),
      env.UV_PYTHON_INSTALL_DIR || data("uv/python"),
    ],
    [/^poetry\.lock$/, env.POETRY_CACHE_DIR || cache("pypoetry")],
    [/^(pyproject\.toml|setup\.py|requirements.*\.txt)$/, env.PIP_CACHE_DIR || cache("pip")],
    [/^Gemfile\.lock$/, env.BUNDLE_USER_CACHE || home(".bundle/cache")],
    [/^composer\.lock$/, env.COMPOSER_CACHE_DIR || cache("composer")],
    [/^pom\.xml$/, home(".m2/repository"), home(".m2/wrapper")],
    [/^gradlew$/, env.GRADLE_USER_HOME || home(".gradle")],
  ];
}

/** The download caches that this repository's tools cannot work without, at whatever depth. */
export function cachesFor(files: ReadonlySet<string>, env = process.env): string[] {
  const names = [...new Set([...files].map((file) => path.posix.basename(file)))];
  return cacheTable(env)
    .filter(([file]) => names.some((name) => file.test(name)))
    .flatMap(([, ...folders]) => folders.filter((folder) => path.isAbsolute(folder)));
}
