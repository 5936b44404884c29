import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import which from "which";
import { isWithin, realPath } from "../../process/paths";
import type { Dispatch } from "../dispatch";
import { ask, type Fault } from "../probe";
import { workFolders } from "../tool-state";
import { userSettings } from "./settings";

/** Without what it needs, Claude Code runs commands unconfined, or cannot run any. */
export async function probeOwnSandbox(): Promise<Fault | null> {
  if (process.platform === "darwin") return null;
  const packages = { bwrap: "bubblewrap", socat: "socat" };
  const lacking = Object.entries(packages).flatMap(([program, name]) =>
    which.sync(program, { nothrow: true }) ? [] : name,
  );
  if (lacking.length > 0) {
    const installer = existsSync("/etc/debian_version") ? "apt-get" : "dnf";
    return {
      reason: `Claude Code's own sandbox needs ${lacking.join(" and ")}.`,
      fix: `sudo ${installer} install ${lacking.join(" ")}`,
    };
  }
  const namespaces = ["--unshare-net", "--unshare-pid", "--proc", "/proc"];
  const { ok, complaint } = await ask("bwrap", "--ro-bind", "/", "/", ...namespaces, "true");
  return ok ? null : { reason: `Claude Code's own sandbox cannot start: ${complaint}` };
}

/** As Wavegate's sandbox does, it keeps writes in and leaves the network open. */
export function sandboxSettings(dispatch: Dispatch): object {
  if (!dispatch.ownSandbox) return { enabled: false };
  const writable = [...workFolders(dispatch), "/tmp"];
  // A denial also closes everything beneath it.
  const isNeeded = (folder: string): boolean =>
    writable.some((needed) => isWithin(realPath(folder), realPath(needed)));
  const isGiven = (folder: string): boolean =>
    writable.some((needed) => isWithin(realPath(needed), realPath(folder)));
  const closed = [
    ...(dispatch.keptFolders ?? []),
    ...openedByUser().filter((one) => !isGiven(one)),
  ];
  return {
    enabled: true,
    failIfUnavailable: true,
    // This also makes Claude Code ignore what a repository's settings would open.
    allowUnsandboxedCommands: false,
    filesystem: { allowWrite: writable, denyWrite: closed.filter((one) => !isNeeded(one)) },
    network: { allowedDomains: ["*"], allowLocalBinding: true, allowAllUnixSockets: true },
  };
}

/** Claude Code joins these to the folders that it is given, and only a denial takes them back. */
function openedByUser(): string[] {
  const { sandbox, permissions } = userSettings();
  const edits = permissions.allow.flatMap(
    (rule) => /^(?:Edit|Write)\(((?:\/\/|~\/).*)\)$/.exec(rule)?.[1] ?? [],
  );
  return [...sandbox.filesystem.allowWrite, ...permissions.additionalDirectories, ...edits]
    .map((entry) => entry.replace(/^~(?=\/|$)/, homedir()).replace(/\/[^/]*\*.*/, ""))
    .filter((entry) => path.isAbsolute(entry) && existsSync(entry))
    .map((entry) => path.normalize(entry));
}

/** A command that the user's settings exempt runs unconfined, unless it is part of a longer one. */
export function keptInSandbox(dispatch: Dispatch, command: string): string | undefined {
  const exempts = dispatch.ownSandbox && userSettings().sandbox.excludedCommands.length > 0;
  return exempts ? `true; ${command}` : undefined;
}
