import { FAULTY_STEP } from "../plan/design/authored-step";
import { smokeResult } from "../plan/design/result-schema";
import type { Outcome } from "../plan/outcome";
import { parseJson } from "../workers/json";
import { NOT_FOUND } from "../workers/launch";
import { findMismatch } from "../workers/result";
import { failed, FINISHED, STOPPED, type Commands } from "./commands";
import type { ScriptTask, Task } from "./spec";

const SAMPLE_TIMEOUT_MS = 600_000;
const MAX_STDOUT = 4_000_000;

export type Ending = Pick<Outcome, "end" | "result" | "report" | "refusedFolder" | "session">;

/** The work of an attempt that has no worker, done in the folder `dir`. */
export async function runTask(task: Task, commands: Commands, dir: string): Promise<Ending> {
  switch (task.kind) {
    case "accept":
      return { end: FINISHED, result: task.result };
    case "script":
      return runScript("script", task, commands);
    case "smoke": {
      const { end, at } = await commands.runAll("smoke step", "smoke", task.steps);
      return end === STOPPED ? { end } : { end, result: smokeResult(task.schema, dir, at) };
    }
    case "sample": {
      const { exit } = await commands.run("syntax check", { command: task.syntax, shell: false });
      if (commands.stopped) return { end: STOPPED };
      if (exit === 0) return runScript("sample", task, commands);
      // No other version of the file would help while its interpreter is missing.
      if (exit === NOT_FOUND) return { end: notInstalled(task) };
      return { end: failed(FAULTY_STEP, `The step fails its syntax check, with exit ${exit}.`) };
    }
  }
}

function notInstalled({ script }: ScriptTask): Outcome["end"] {
  return failed("toolchain", `The program of "${script.command}" was not found. Install it.`);
}

async function runScript(
  id: "script" | "sample",
  task: ScriptTask,
  commands: Commands,
): Promise<Ending> {
  const { script, schema } = task;
  const isSample = id === "sample";
  const fail = (message: string): Ending => ({
    end: failed(isSample ? FAULTY_STEP : "script", `The ${id} ${message}`),
  });

  let stdout = "";
  const { exit } = await commands.run(id, script, {
    timeoutMs: isSample ? SAMPLE_TIMEOUT_MS : undefined,
    onStdout: (chunk) => (stdout += stdout.length > MAX_STDOUT ? "" : chunk),
  });
  if (!script.expectExit.includes(exit)) {
    if (commands.stopped) return { end: STOPPED };
    return fail(`"${script.command}" exited with ${exit}, not ${script.expectExit.join(" or ")}.`);
  }

  const printed = stdout.length > MAX_STDOUT ? undefined : parseJson(stdout.trim());
  // The format takes output that is not JSON for an empty object, except in a verification.
  const result = printed === undefined && !isSample ? {} : printed;
  const mismatch = await findMismatch(schema, result);
  if (!mismatch) return { end: FINISHED, result };
  if (script.parse === "exit-only") return { end: FINISHED, result: {} };
  return printed === undefined
    ? fail(`did not print one JSON object, of at most ${MAX_STDOUT / 1e6} MB, on stdout.`)
    : fail(`printed the wrong thing. ${mismatch}`);
}
