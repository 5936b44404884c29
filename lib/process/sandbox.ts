import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import which from "which";
import { isWithin, realPath } from "./paths";

/** Everything is readable and only /tmp is writable, except as listed. The deepest path wins. */
export interface Confinement {
  writable: string[];
  readOnly: string[];
  hidden: string[];
  /** Serves as the temporary folder, under a name that is short enough for a socket's path. */
  temp: string;
}

export const TEMP_INSIDE = "/dev/tmp";

/** Java ignores TMPDIR, and models write here by habit. */
const SHARED_TEMP = "/tmp";

/**
 * The entries of /tmp that hold one of `kept`. Each is protected whole: else its parents could be
 * renamed, and what lies beside a checkout or a store is the user's too.
 */
function keptInTemp(kept: string[]): string[] {
  const temp = realPath(SHARED_TEMP);
  const entries = [...kept, homedir()]
    .map(realPath)
    .filter((folder) => folder !== temp && isWithin(temp, folder))
    .map((folder) => path.join(temp, path.relative(temp, folder).split(path.sep)[0] ?? ""));
  return [...new Set(entries)];
}

/** Whether `file`, a real path, is anybody's to write in /tmp, given the folders that are not. */
export function isSharedTemp(file: string, kept: string[]): boolean {
  return (
    isWithin(realPath(SHARED_TEMP), file) &&
    ![...kept.map(realPath), ...keptInTemp(kept)].some((folder) => isWithin(folder, file))
  );
}

/** By its whole path, because a worktree's own tools come first on a command's PATH. */
const bubblewrap = (): string => which.sync("bwrap", { nothrow: true }) ?? "/usr/bin/bwrap";

const BASE = [
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
  ...["--unshare-pid", "--unshare-ipc", "--die-with-parent", "--cap-drop", "ALL"],
];

/** The command line that runs `argv` inside bubblewrap. */
export function confine(argv: string[], cwd: string, confinement: Confinement): string[] {
  const mounts = (paths: string[], mount: (path: string) => string[]) =>
    paths
      .filter((path) => existsSync(path))
      .map((path) => realpathSync(path))
      .map((path) => ({ depth: path.split("/").length, args: mount(path) }));
  const bind = (path: string): string[] => ["--bind", path, path];
  const protect = (path: string): string[] => ["--ro-bind", path, path];
  const ordered = [
    ...mounts([SHARED_TEMP], bind),
    ...mounts(keptInTemp([...confinement.readOnly, ...confinement.hidden, cwd]), protect),
    ...mounts(confinement.writable, bind),
    ...mounts(confinement.readOnly, protect),
    ...mounts(confinement.hidden, (path) => ["--tmpfs", path]),
  ].sort((a, b) => a.depth - b.depth);

  return [
    bubblewrap(),
    ...BASE,
    ...ordered.flatMap(({ args }) => args),
    ...mounts(confinement.hidden, (path) => ["--remount-ro", path]).flatMap(({ args }) => args),
    ...["--bind", confinement.temp, TEMP_INSIDE, "--setenv", "TMPDIR", TEMP_INSIDE],
    ...["--chdir", realpathSync(cwd), "--"],
    ...argv,
  ];
}

export type SandboxProbe =
  | { works: true }
  /** `remedy` is a command that makes it work, where one is known. */
  | { works: false; reason: string; remedy?: string };

const APPARMOR_LIMIT = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";

/** Ubuntu 24.04 lets only programs with a profile make user namespaces. */
function namespaceRemedy(): string | undefined {
  const setting = (file: string): string =>
    existsSync(file) ? readFileSync(file, "utf8").trim() : "";
  if (setting(APPARMOR_LIMIT) === "1") {
    const profile = `abi <abi/4.0>, profile bwrap ${realPath(bubblewrap())} flags=(unconfined) { userns, }`;
    return `echo '${profile}' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`;
  }
  if (setting("/proc/sys/kernel/unprivileged_userns_clone") === "0") {
    return "sudo sysctl kernel.unprivileged_userns_clone=1";
  }
  if (setting("/proc/sys/user/max_user_namespaces") === "0") {
    return "sudo sysctl user.max_user_namespaces=15000";
  }
  return undefined;
}

export async function probeSandbox(): Promise<SandboxProbe> {
  if (process.platform !== "linux") return { works: false, reason: "It needs Linux." };
  const { execa } = await import("execa");
  const probe = await execa("bwrap", [...BASE, "/bin/sh", "-c", ":"], {
    reject: false,
    timeout: 20_000,
  });
  if (!probe.failed) return { works: true };
  if (probe.code === "ENOENT") {
    const installer = existsSync("/etc/debian_version") ? "apt-get" : "dnf";
    const remedy = `sudo ${installer} install bubblewrap`;
    return { works: false, reason: "bubblewrap is not installed.", remedy };
  }
  const reason = `bubblewrap cannot start here: ${probe.stderr.trim() || probe.shortMessage}`;
  return { works: false, reason, remedy: namespaceRemedy() };
}
