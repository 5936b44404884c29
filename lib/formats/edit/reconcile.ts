import { diffArrays } from "diff";
import { isRecord, type Path } from "../source/source";
import { applyChange, valueOf } from "./apply-change";
import { isSame, type Change } from "./change";
import { keepComments } from "./keep-comments";

/** The text made to hold `wanted`, by changing only the values that differ. */
export function reconcile(text: string, wanted: unknown): string {
  return keepComments(text, changesBetween(valueOf(text), wanted, []).reduce(applyChange, text));
}

function changesBetween(before: unknown, after: unknown, path: Path): Change[] {
  if (isSame(before, after)) return [];
  if (after === undefined) return [{ op: "remove", path }];
  if (isFilledList(before) && isFilledList(after)) return listChanges(before, after, path);
  if (!isRecord(before) || !isRecord(after) || Object.keys(after).length === 0) {
    return [{ op: "set", path, value: after }];
  }
  // Additions first, so that no map is empty along the way.
  return Object.keys({ ...after, ...before }).flatMap((key) =>
    changesBetween(before[key], after[key], [...path, key]),
  );
}

function isFilledList(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length > 0;
}

/** Items that stay keep their layout. One that takes another's place is an edit of it. */
function listChanges(before: unknown[], after: unknown[], path: Path): Change[] {
  const changes: Change[] = [];
  let index = 0;
  let gone: unknown[] = [];
  const removeGone = (): void => {
    changes.push(...gone.map((): Change => ({ op: "remove", path: [...path, index] })));
    gone = [];
  };
  for (const part of diffArrays(before, after, { comparator: isSame })) {
    if (part.removed) {
      gone = [...part.value];
    } else if (part.added) {
      for (const value of part.value) {
        const at = [...path, index++];
        if (gone.length > 0) changes.push(...changesBetween(gone.shift(), value, at));
        else changes.push({ op: "insert", path: at, value });
      }
    } else {
      removeGone();
      index += part.value.length;
    }
  }
  removeGone();
  return changes;
}
