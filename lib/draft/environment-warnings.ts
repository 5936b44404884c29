import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { quote } from "shlex";
import which from "which";
import * as z from "zod";
import {
  activeVirtualenv,
  editableRoots,
  isVirtualenv,
  sitePackagesOf,
} from "../attempt/environment/python";
import type { Finding } from "../plan/finding";
import { isWithin, realPath } from "../process/paths";
import { parseJson } from "../workers/json";

export interface Surroundings {
  checkout: string;
  /** Those of the base commit. */
  files: ReadonlySet<string>;
  /** The checks, installs and set-up. */
  commands: string[];
  env?: NodeJS.ProcessEnv;
}

type Warning = Pick<Finding, "message" | "remedy">;

/** What in the user's environment leads to the checkout, and cannot be led to a worktree. */
export function environmentWarnings(given: Surroundings): Finding[] {
  const here = { env: process.env, ...given };
  return [
    ...installedCopies(here),
    ...linkedPrograms(here),
    ...namedOutright(here),
    ...namedVirtualenvs(here),
  ].map((warning) => ({ ...warning, code: "USES-CHECKOUT", severity: "warning" }));
}

const originSchema = z.object({
  url: z.string().startsWith("file:///"),
  dir_info: z.object({ editable: z.boolean().optional() }),
});

function installedCopies({ checkout, env }: Required<Surroundings>): Warning[] {
  const virtualenv = activeVirtualenv(env);
  if (!virtualenv) return [];
  return sitePackagesOf(virtualenv).flatMap((packages) =>
    readdirSync(packages).flatMap((name) => {
      const file = path.join(packages, name, "direct_url.json");
      if (!existsSync(file)) return [];
      const { data: origin } = originSchema.safeParse(parseJson(readFileSync(file, "utf8")));
      if (!origin || origin.dir_info.editable) return [];
      const source = realPath(fileURLToPath(origin.url));
      if (!isWithin(checkout, source)) return [];
      return {
        message: `The active virtualenv holds a copy of ${name.split("-")[0]}, made from your checkout. Checks may import it instead of the workers' code.`,
        remedy: `Make it editable: pip install -e ${quote(source)}`,
      };
    }),
  );
}

/** As `npm link` leaves them, or as tools that git ignores. */
function linkedPrograms({ checkout, files, commands, env }: Required<Surroundings>): Warning[] {
  const programs = commands
    .flatMap((command) => command.split(/&&|\|\||[;|\n]/))
    .flatMap((part) => /^\s*(?:\w+=\S*\s+)*([\w.+-]+)(?:\s|$)/.exec(part)?.[1] ?? []);
  const virtualenv = activeVirtualenv(env);
  return [...new Set(programs)].flatMap((program) => {
    const found = which.sync(program, { nothrow: true, path: env.PATH });
    if (!found || (virtualenv && isWithin(virtualenv, found))) return [];
    const folder = realPath(path.dirname(found));
    const target = realPath(found);
    if (!isWithin(checkout, folder)) {
      if (!isWithin(checkout, target)) return [];
      return {
        message: `The program ${program} is a link to ${target}, so it runs your checkout's code, not the workers'.`,
        remedy: `Call it as ./${path.relative(checkout, target)}.`,
      };
    }
    const inside = path.relative(checkout, folder);
    if (files.has(path.join(inside, program)) || inside.endsWith("node_modules/.bin")) return [];
    return {
      message: `The program ${program} comes from ${inside || "."} in your checkout, and git does not track it. Commands look for it in their own worktree.`,
      remedy: "Have the set-up build it, or copy it into worktrees.",
    };
  });
}

function namedOutright({ checkout, commands }: Required<Surroundings>): Warning[] {
  return commands
    .filter((command) =>
      command
        .split(checkout)
        .slice(1)
        .some((rest) => !/^[\w.-]/.test(rest)),
    )
    .map((command) => ({
      message: `"${command}" names your checkout, which does not hold the workers' changes.`,
      remedy: "Use a path from the repository's root, where every command starts.",
    }));
}

/** A command that gives a virtualenv's path goes round the one that stands in for it. */
function namedVirtualenvs({ checkout, commands }: Required<Surroundings>): Warning[] {
  const named = commands
    .flatMap((command) => [...command.matchAll(/(?<![\w./-])(~|\$HOME)?(\/[^\s"']+)\/bin\//g)])
    .map(([, home, folder = ""]) => (home ? homedir() : "") + folder);
  // Any other folder will do, since the question is only whether something would move.
  const moves = [{ checkout, worktree: `${checkout}-worktree` }];
  return [...new Set(named)]
    .filter((folder) => isVirtualenv(folder) && !isWithin(checkout, folder))
    .filter((virtualenv) => editableRoots(sitePackagesOf(virtualenv), moves).length > 0)
    .map((virtualenv) => ({
      message: `A command names the virtualenv ${virtualenv}, which imports from your checkout instead of the workers' code.`,
      remedy: "Activate it before you start, and call its programs by their names alone.",
    }));
}
