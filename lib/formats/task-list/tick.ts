// Marks tasks as done in a list as it stands now, and changes no other byte.
import { isScalar, parseDocument } from "yaml";
import { cleanText } from "../source/parse";
import { mapsIn } from "../source/yaml";
import { boxesOf, isHeading } from "./checklist";
import { listOutline } from "./fenced";
import { findAgain, type Named } from "./find-again";
import { readMarkdownList } from "./read-task-list";
import { isClosed, tasksPath } from "./task-master";

const [LF, CR, OPEN, CLOSE, X] = [..."\n\r[]x"].map((character) => character.charCodeAt(0));

/** On bytes, so that any encoding and any line ending stay as they are. */
export function tickBoxes(bytes: Uint8Array, finished: Named[], listed?: Named[]): Uint8Array {
  const outline = listOutline(cleanText(new TextDecoder().decode(bytes)));
  const tasks = readMarkdownList(outline).tasks;
  const lines = new Set(findAgain(tasks, finished, listed).flatMap(({ boxes }) => boxes));

  const boxes = boxesOf(outline).map((box) => ({ ...box, ...box.item.box! }));
  // From the end, so that a box that heads others is ticked once they all are.
  for (const box of boxes.toReversed()) {
    const under = box.children.map(({ item }) => item.box!);
    const isNew = under.some(({ line }) => lines.has(line));
    if (isHeading(box) && isNew && under.every(({ line, ticked }) => ticked || lines.has(line)))
      lines.add(box.line);
  }
  for (const { line, ticked } of boxes) if (ticked) lines.delete(line);

  const result: number[] = [];
  for (let at = 0, line = 1; at < bytes.length; at += 1) {
    const byte = bytes[at]!;
    result.push(byte);
    if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) line += 1;
    if (byte !== OPEN || !lines.delete(line)) continue;
    result.push(X!);
    at = Math.max(at, bytes.indexOf(CLOSE!, at) - 1);
  }
  return Uint8Array.from(result);
}

/** Sets the status of Task Master's tasks, and of their open steps. */
export function setStatuses(text: string, finished: Named[], listed?: Named[]): string {
  // Of the same length. JSON allows a lone carriage return, which YAML does not.
  const document = parseDocument(text.replace(/^\uFEFF|\r/g, " "));
  const tasks = mapsIn(document.getIn(tasksPath(document.toJS()) ?? [])).map((entry) => ({
    id: String(entry.get("id")),
    title: String(entry.get("title")),
    entry,
  }));
  const edits = findAgain(tasks, finished, listed)
    .flatMap(({ entry }) => [entry, ...mapsIn(entry.get("subtasks"))])
    .filter((entry) => !isClosed(entry.get("status")))
    .map((entry) => {
      const status = entry.get("status", true);
      if (isScalar(status) && status.range)
        return { from: status.range[0], to: status.range[1], value: '"done"' };
      const inside = (entry.range?.[0] ?? 0) + 1;
      return { from: inside, to: inside, value: '"status": "done",' };
    })
    .sort((a, b) => a.from - b.from);
  const pieces = edits.map(
    ({ from, value }, index) => text.slice(edits[index - 1]?.to ?? 0, from) + value,
  );
  return pieces.join("") + text.slice(edits.at(-1)?.to ?? 0);
}
