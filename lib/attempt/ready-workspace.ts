import { mkdir } from "node:fs/promises";
import path from "node:path";
import getPort from "get-port";
import { ignoreLeftovers } from "../git/touched";
import { concernsWholeRun } from "../git/way-out";
import { handOver, updateRecord, type Worktree } from "../git/worktree";
import { CURRENT_REPO, type Check } from "../plan/plan";
import type { CommandResult, Heads } from "../plan/work";
import { announced } from "../process/activity";
import { createMask, findEnvFiles, type Mask } from "../process/masking";
import { isWithin } from "../process/paths";
import { removeFolder } from "../process/remove-folder";
import { runCommand, type CommandRun } from "../process/run-command";
import { copyIntoWorktree } from "./environment/copies";
import type { Variables } from "./environment/rebase";
import { prepareVariables } from "./environment/variables";
import {
  confinementOf,
  scratchFolder,
  treeVariables,
  virtualenvFolder,
  worktreeOf,
  type Readiness,
  type Site,
} from "./site";

const COMMAND_TIMEOUT_MS = 60 * 60_000;

export type CommandOptions = Partial<Pick<CommandRun, "timeoutMs" | "onStdout">>;

/** A slot's worktrees, made ready. */
export interface Workspace {
  /** The changes to the user's environment for what starts in a repository's worktree now. */
  envIn(repo: string): Variables;
  mask: Mask;
  /** The install and set-up commands that ran. The workspace is usable only if they all passed. */
  setup: CommandResult[];
  /** Where it holds an install from elsewhere, which is nobody's change. */
  reusedInstall: string[];
  run(command: Omit<Check, "fix">, options?: CommandOptions): Promise<CommandResult>;
  /** What the worktrees hold now is nobody's change. `places` are all that were written, if known. */
  ignoreLeftovers(places?: string[]): Promise<void>;
  /** Wavegate's own commands are about to run again, so what changes is nobody's work. */
  reserve(): void;
  /** Those commands are over. Whatever changes from now on is saved before the slot is reused. */
  release(): Promise<void>;
}

/** Gives worktrees that were just reset their copies, variables, scratch space and port. */
export async function readyWorkspace(
  site: Site,
  heads: Heads,
  readiness: Readiness,
  signal: AbortSignal,
): Promise<Workspace> {
  const trees = Object.keys(heads).map((name) => worktreeOf(site, name));
  await removeFolder(scratchFolder(site));
  await mkdir(scratchFolder(site), { recursive: true });
  await mkdir(site.recordDir, { recursive: true, mode: 0o700 });

  const current = worktreeOf(site, CURRENT_REPO);
  const moves = trees.map((tree) => ({ checkout: tree.repo.dir, worktree: tree.dir }));
  const copied = await copyIntoWorktree(current, readiness.copy, moves);
  const variablesFor = await prepareVariables(moves, virtualenvFolder(site));
  const envFiles = findEnvFiles(copied.map((file) => path.join(current.dir, file)));
  const mask = createMask(process.env, envFiles);
  const port = await getPort({ host: "127.0.0.1" });
  const envIn = (repo: string): Variables => ({
    ...variablesFor(worktreeOf(site, repo).dir),
    ...treeVariables(site),
    WAVEGATE_PORT: String(port),
    WAVEGATE_SCRATCH: scratchFolder(site),
  });

  let commandsRun = 0;
  const workspace: Workspace = {
    envIn,
    mask,
    setup: [],
    reusedInstall: [],
    async run(
      { id, command, shell, repo, required },
      { timeoutMs = COMMAND_TIMEOUT_MS, onStdout } = {},
    ) {
      const logFile = path.join(site.recordDir, `command-${++commandsRun}.log`);
      const ended = await announced(site.board, { step: id, command: mask(command) }, () =>
        runCommand({
          command,
          shell,
          cwd: worktreeOf(site, repo).dir,
          env: envIn(repo),
          tag: site.tag,
          confinement: confinementOf(site, readiness.sandbox),
          signal,
          timeoutMs,
          onStdout,
          logFile,
          mask,
        }),
      );
      return {
        id,
        command,
        repo,
        required,
        ...ended,
        log: path.relative(site.home, logFile),
      };
    },
    async ignoreLeftovers(places) {
      const placesIn = ({ dir }: Worktree): string[] | undefined =>
        places?.filter((place) => isWithin(dir, place)).map((place) => path.relative(dir, place));
      await Promise.all(trees.map((tree) => ignoreLeftovers(tree, placesIn(tree))));
    },
    reserve() {
      for (const tree of trees) updateRecord(tree, { reserved: true });
    },
    async release() {
      try {
        await workspace.ignoreLeftovers();
        for (const tree of trees) handOver(tree);
      } catch (error) {
        // What a check has left in such a state is of no use to anybody.
        if (concernsWholeRun(error)) throw error;
      }
    },
  };
  return workspace;
}
