import { existsSync, realpathSync } from "node:fs";

/** Everything is readable and nothing is writable, except as listed. The deepest path wins. */
export interface Confinement {
  writable: string[];
  readOnly: string[];
  hidden: string[];
  /** Serves as the temporary folder, under a name that is short enough for a socket's path. */
  temp: string;
}

export const TEMP_INSIDE = "/dev/tmp";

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
  const ordered = [
    ...mounts(confinement.writable, (path) => ["--bind", path, path]),
    ...mounts(confinement.readOnly, (path) => ["--ro-bind", path, path]),
    ...mounts(confinement.hidden, (path) => ["--tmpfs", path]),
  ].sort((a, b) => a.depth - b.depth);

  return [
    "bwrap",
    ...BASE,
    ...ordered.flatMap(({ args }) => args),
    ...mounts(confinement.hidden, (path) => ["--remount-ro", path]).flatMap(({ args }) => args),
    ...["--bind", confinement.temp, TEMP_INSIDE, "--setenv", "TMPDIR", TEMP_INSIDE],
    ...["--chdir", realpathSync(cwd), "--"],
    ...argv,
  ];
}

export async function probeSandbox(): Promise<{ works: true } | { works: false; reason: string }> {
  if (process.platform !== "linux") return { works: false, reason: "It needs Linux." };
  const { execa } = await import("execa");
  const probe = await execa("bwrap", [...BASE, "/bin/sh", "-c", ":"], {
    reject: false,
    timeout: 20_000,
  });
  if (!probe.failed) return { works: true };
  const reason =
    probe.code === "ENOENT"
      ? "bubblewrap is not installed."
      : `bubblewrap cannot start here: ${probe.stderr.trim() || probe.shortMessage}`;
  return { works: false, reason };
}
