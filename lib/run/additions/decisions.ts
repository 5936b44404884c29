import type { RunEvent } from "../events";
import type { Refusal } from "../refusal";
import type { Run } from "../run";
import { conflicted, holds, isOpen, type Addition } from "./addition";
import { carriersOf } from "./carried";
import type { Update } from "./events";

/** These would build on, or land, a result that is about to change. */
const WAITING = ["retry", "send", "grant", "drop", "land"];

export function refuseWhileOpen(run: Run, kind: string): Refusal | undefined {
  const open = WAITING.includes(kind) && run.additions.all.find(isOpen);
  if (!open) return undefined;
  return { refused: `Cannot ${kind} while ${open.name} is not in the result. Finish or drop it.` };
}

export function canDrop(run: Run, addition: Addition): boolean {
  if (isOpen(addition)) return true;
  const isApart = !holds(run.contents, addition) && carriersOf(run, addition).length === 0;
  return addition.state === "kept" && isApart;
}

/** `undefined` if `name` is not that of an addition. */
export function dropAddition(run: Run, name: string): RunEvent | Refusal | undefined {
  const addition = run.additions.all.find((one) => one.name === name);
  if (!addition) return undefined;
  if (canDrop(run, addition)) return { type: "addition.dropped", name };
  // A node of the plan may have the same name.
  if (run.nodes.has(name)) return undefined;
  if (addition.state === "dropped") return { refused: `${name} is dropped already.` };
  const [carrier] = holds(run.contents, addition) ? [] : carriersOf(run, addition);
  const whole = carrier ? `${carrier}'s work` : "the result";
  return { refused: `${name} is part of ${whole}. Undo it in the workspace.` };
}

export function update(run: Run, { bases, branches, resolve }: Update): RunEvent | Refusal {
  const stuck = conflicted(run);
  if (stuck) {
    if (resolve) return { type: "update.asked", bases: {}, resolve };
    return {
      refused: `${stuck.name} still has a conflict. Resolve it in the workspace, have an agent resolve it, or drop it.`,
    };
  }
  if (Object.keys({ ...bases, ...branches }).length === 0) {
    return { refused: "The run already holds all of its base branch." };
  }
  return { type: "update.asked", bases, branches, resolve };
}
