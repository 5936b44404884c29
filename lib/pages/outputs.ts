import { UserError } from "../plan/user-error";
import { loadHistory, loadRun } from "../store/runs";
import { outputName } from "../view/gate/checks";
import { gateOf } from "./gate";
import { commandLog, resultsIn } from "./gate-records";

export interface Output {
  name: string;
  command: string;
  exit: number;
  text: string;
}

/** Without a name: what failed at the gate or, if nothing did, each of its checks. */
export async function outputsOf(id: string, name?: string): Promise<Output[]> {
  const run = await loadRun(id);
  const results = (await loadHistory(id)).flatMap(resultsIn);
  const named = (name: string): Promise<Output> => {
    const result = results.find(({ log }) => log && outputName(log) === name);
    if (!result?.log) {
      throw new UserError(`${id} has no output named ${name}. "wavegate status ${id}" names them.`);
    }
    const { command, exit, log } = result;
    return commandLog(id, log).then((text) => ({ name, command, exit, text }));
  };
  if (name !== undefined) return [await named(name)];

  const { surprises, checks } = await gateOf(run, { since: false });
  const failed = surprises.flatMap(({ outputs = [] }) => outputs);
  const shown = failed.length > 0 || typeof checks === "string" ? failed : checks;
  const names = [...new Set(shown.flatMap(({ output }) => output ?? []))];
  if (names.length === 0) throw new UserError(`No check of ${id} has output to show now.`);
  return Promise.all(names.map(named));
}
