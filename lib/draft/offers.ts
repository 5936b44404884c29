import { quote } from "shlex";
import { ignoredPaths } from "../git/checkout";
import type { Finding } from "../plan/finding";
import type { RunRepo } from "../run/proposal";
import type { Options } from "../settings/settings";
import { projectCommands } from "./projects/commands";

export { cachesFor } from "./caches";

/** What a repository's manifests suggest. Nothing here runs until a person accepts it. */
export interface Offers {
  install: string[];
  check: string[];
  copy: string[];
}

const ENV_FILE = /(^|\/)\.env(\.[\w.-]+)?$/;

export async function detectOffers(repo: RunRepo, files: ReadonlySet<string>): Promise<Offers> {
  const [{ install, check }, ignored] = await Promise.all([
    projectCommands(repo, files),
    ignoredPaths(repo.dir),
  ]);
  return { install, check, copy: ignored.filter((file) => ENV_FILE.test(file)) };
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

/** Folders' names come from the repository, and the person will paste this into a shell. */
function shellWord(text: string): string {
  return /["$`\\!]/.test(text) ? quote(text) : `"${text}"`;
}

export function readinessWarnings(open: Offers, hasChecks: boolean): Finding[] {
  const flags = (name: keyof Offers): string =>
    open[name].map((value) => `--${name} ${shellWord(value)}`).join(" ");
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
