import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import path from "node:path";
import { REPOSITORY_VARIABLES } from "../git/git";
import { UserError } from "../plan/user-error";
import { bundlePath, packageRoot } from "../process/bundles";
import { identify, type ProcessId } from "../process/identity";
import { runFolder, stateHome } from "../store/paths";

/** Global, because the dashboard's pages are bundled apart from the server that starts them. */
const shared = globalThis as { wavegateUserEnvironment?: NodeJS.ProcessEnv };

/** Next sets variables such as NODE_ENV, which would change how the user's own tools behave. */
export function rememberUserEnvironment(): void {
  shared.wavegateUserEnvironment = { ...process.env };
}

export function userEnvironment(): NodeJS.ProcessEnv {
  const env = { ...(shared.wavegateUserEnvironment ?? process.env) };
  for (const name of REPOSITORY_VARIABLES) delete env[name];
  return { ...env, WAVEGATE_HOME: stateHome(), WAVEGATE_ROOT: packageRoot() };
}

export interface HeldProcess {
  process: ProcessId;
  /** Lets it read the log. It ends at once unless the log names it. */
  release(): void;
  /** For one that was never released, and so has done nothing. */
  kill(): void;
}

/** Starts a detached bundle that waits, so that its identity can be stored with its task. */
export function launchHeld(bundle: string, run: string, args: string[] = []): HeldProcess {
  mkdirSync(runFolder(run), { recursive: true, mode: 0o700 });
  const log = openSync(path.join(runFolder(run), "runner.log"), "a", 0o600);
  const child = spawn(process.execPath, [bundlePath(bundle), run, ...args], {
    cwd: stateHome(),
    env: userEnvironment(),
    detached: true,
    stdio: ["pipe", log, log],
  });
  closeSync(log);
  child.on("error", () => undefined).unref();
  child.stdin?.on("error", () => undefined);
  if (child.pid === undefined) {
    throw new UserError("The runner could not be started. Free some memory and try again.");
  }
  return {
    process: identify(child.pid),
    release: () => void child.stdin?.end(),
    kill: () => void child.kill("SIGKILL"),
  };
}
