import * as z from "zod";
import { repoPathSchema } from "../../plan/outcome";
import { withinFence } from "../in-fence";
import { readPlan, type ReadOptions } from "../read-plan";
import { isRecord } from "../source/source";
import { additionChanges, newAgentSchema } from "./add-agent";
import { applyChange, Uneditable, valueOf } from "./apply-change";
import type { Change } from "./change";
import { agentIn, entriesIn } from "./entries";
import { keepComments } from "./keep-comments";
import { waveChanges } from "./move-agent";
import { moveChanges, removalChanges } from "./move-file";

const index = z.int().nonnegative();
const text = z.string();

export const planEditSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("brief"), node: z.string(), text }),
  z.object({
    kind: z.literal("contract"),
    index,
    field: z.enum(["description", "definition"]),
    text,
  }),
  z.object({ kind: z.literal("scaffold"), index, text }),
  z.object({ kind: z.literal("move"), file: repoPathSchema, from: z.string(), to: z.string() }),
  z.object({ kind: z.literal("remove"), file: repoPathSchema, from: z.string() }),
  z.object({ kind: z.literal("wave"), node: z.string(), wave: z.int().positive() }),
  newAgentSchema.extend({ kind: z.literal("agent") }),
]);
export type PlanEdit = z.infer<typeof planEditSchema>;

/** The plan's text after the edits, with all else as it was. Throws `Uneditable`. */
export function applyEdits(text: string, edits: PlanEdit[], options: ReadOptions = {}): string {
  if (edits.length === 0) return text;
  return withinFence(text, (plan) => {
    const edited = edits.reduce(
      (current, edit) => changesFor(current, edit, options).reduce(applyChange, current),
      plan,
    );
    return keepComments(plan, edited);
  });
}

function changesFor(text: string, edit: PlanEdit, options: ReadOptions): Change[] {
  const value = valueOf(text);
  const root = { at: [], value: isRecord(value) ? value : {} };
  switch (edit.kind) {
    case "brief":
      return [{ op: "set", path: [...agentIn(root, edit.node).at, "task"], value: edit.text }];
    case "contract": {
      const contract = entriesIn(root, "interface_contracts")[edit.index];
      if (!contract) throw new Uneditable("The plan has no such contract.");
      return [{ op: "set", path: [...contract.at, edit.field], value: edit.text }];
    }
    case "scaffold": {
      const named = entriesIn(root, "scaffolds").filter(
        ({ value }) => value.file_path || value.file,
      );
      const scaffold = named[edit.index];
      if (!scaffold) throw new Uneditable("The plan has no such scaffold.");
      return [{ op: "set", path: [...scaffold.at, "contents"], value: edit.text }];
    }
    case "move":
      return edit.from === edit.to ? [] : moveChanges(root, readPlan(text, options).plan, edit);
    case "remove":
      return removalChanges(root, readPlan(text, options).plan, edit);
    case "wave":
      return waveChanges(root, readPlan(text, options).plan, edit);
    case "agent":
      return additionChanges(root, readPlan(text, options).plan, edit);
  }
}
