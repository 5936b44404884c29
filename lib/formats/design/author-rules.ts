import { wordsOf } from "../../plan/design/authored-step";
import { present } from "../shape";
import { startsOneOf } from "./commands";
import type { NodeCheck } from "./node-check";
import { AUTHORABLE, stepPath } from "./toolchains";

const AT = ["script", "author"];

/** The rules for a step whose script an agent writes. */
export function checkAuthor({ design, node, id, hasWaves, written, reject }: NodeCheck): void {
  if (written(...AT) === undefined) return;
  if (!hasWaves || node.kind !== "script" || node.writeScope?.length !== 0) {
    const remedy =
      'Author only "script" nodes with an empty "writeScope", in a design that has waves.';
    reject("AP-AUTHOR-KIND", AT, `${id} cannot be an authored step.`, remedy);
    return;
  }
  const { runtime = "", command = "", expectExit, author } = node.script ?? {};
  const language = AUTHORABLE.get(runtime);
  if (!language) {
    const remedy = `Use one of: ${[...AUTHORABLE.keys()].join(", ")}.`;
    reject(
      "AP-AUTHOR-LANG",
      ["script", "runtime"],
      `${id} cannot be authored in "${runtime}".`,
      remedy,
    );
    return;
  }

  const path = stepPath(design.name, id, runtime);
  const args = wordsOf(command).slice(1);
  const file = args.findIndex((word) => !word.startsWith("-"));
  const flag = runtime === "powershell" ? "-File " : "";
  const hasFlag = !flag || args[file - 1]?.toLowerCase() === "-file";
  // Without a sound name and id, both reported already, the step has no path to compare with.
  const runsStep = args[file] === path || !design.name || !node.id;
  if (!startsOneOf(command, language.interpreters) || !runsStep || !hasFlag) {
    const remedy = `Start it with "${language.interpreters[0]?.replace("*", "")} ${flag}${path}".`;
    reject(
      "AP-AUTHOR-COMMAND",
      ["script", "command"],
      `The command of ${id} does not run its own step.`,
      remedy,
    );
  }

  const unexpected = present(author?.sample?.expectExit).filter(
    (exit) => !expectExit?.includes(exit),
  );
  if (unexpected.length > 0) {
    const message = `The sample of ${id} may exit with ${unexpected.join(", ")}, which the script may not.`;
    reject(
      "AP-AUTHOR-NO-CONTRACT",
      [...AT, "sample"],
      message,
      'Keep to the statuses in "script.expectExit".',
    );
  }
}
