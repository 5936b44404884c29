// A list whose tasks are check boxes, as spec-kit, Kiro and OpenSpec write them.
import { limitNodes } from "../source/limits";
import { dependencyFinder } from "./dependencies";
import { plain, textOf, textOutside, type Item, type Outline } from "./outline";
import { pathsInProse, withFullPaths } from "./paths";
import { nameFor, placesOf } from "./sections";
import type { Task, WrittenList } from "./task";

/** After any tags or ornament: "T012", "[T012]", "2.1", "Task 3:" or "3.". */
const ID =
  /^(?<tags>(?:\[P\]\s*|\(P\)\s*)?)[^\p{L}\p{N}]{0,3}?(?:(?:sub-?)?task[ -]?(?=\d))?(?<id>T-?\d+(?:\.\d+)*[a-z]?|[A-Z]?\d+(?:\.\d+)+[a-z]?|(?<=task[ -]?)\d+|\d+(?=[.):]))[.):：*\]]*(?:\s+|$|(?=\[|[^ -~]))/iu;
const PARALLEL = /\[P\]|\(P\)/;
const MOST_TAGS = 60;

export interface Box {
  item: Item;
  id: string;
  title: string;
  /** The boxes directly under it. */
  children: Box[];
  parent?: Box;
}

export function boxesOf({ items }: Outline): Box[] {
  const nearest = new Map<Item | undefined, Box | undefined>();
  return items.flatMap((item) => {
    const parent = nearest.get(item.parent);
    const text = plain(item.text.slice(0, 1_000));
    const { id = "", tags = "" } = ID.exec(text)?.groups ?? {};
    const box = item.box && { item, id, title: tags + text.replace(ID, ""), children: [], parent };
    nearest.set(item, box ?? parent);
    if (box) parent?.children.push(box);
    return box ?? [];
  });
}

/** Boxes under a box are its steps, unless they are numbered: then it only heads them. */
export function isHeading({ children }: Box): boolean {
  return children.some(({ id }) => id.includes("."));
}

function tasksAmong(boxes: Box[]): Box[] {
  return boxes.flatMap((box) => (isHeading(box) ? tasksAmong(box.children) : box));
}

function linesOf({ item, children }: Box): number[] {
  return [item.box?.line ?? item.line, ...children.flatMap(linesOf)];
}

export function readChecklist(outline: Outline): WrittenList {
  const all = boxesOf(outline);
  const boxes = tasksAmong(all.filter(({ parent }) => !parent));
  limitNodes(boxes.length);
  const places = placesOf(
    outline,
    boxes.map(({ item }) => item.line),
  );
  const groupOf = numberedGroups(all);
  const dependenciesIn = dependencyFinder(boxes.map(({ id }) => id));

  const tasks = boxes.map((box, index): Task => {
    const { item, id, title } = box;
    const { section, under } = places[index]!;
    const text = textOf(outline, item);
    const group = groupOf.get(box);
    const isParallel = PARALLEL.test(title.slice(0, MOST_TAGS)) || PARALLEL.test(title.slice(-3));
    return {
      id,
      title: title.replace(/^((\[[^\]\s]{1,20}\]|\(P\))\s*)+(?=.)/, ""),
      line: item.line,
      done: item.box?.ticked ?? false,
      files: pathsInProse(text),
      text,
      section: group
        ? { key: `box ${group.item.line}`, name: nameFor(`${group.id} ${group.title}`) }
        : section,
      parallel: isParallel ? `${under} ${group?.item.line}` : undefined,
      dependsOn: dependenciesIn(text, id),
      boxes: linesOf(box),
    };
  });
  const context = textOutside(
    outline,
    boxes.map(({ item }) => item),
  );
  return { tasks: withFullPaths(tasks), context, exactDependencies: false };
}

/** Kiro's sections are boxes: "2." with "2.1" and "2.2" under it, or after it. */
function numberedGroups(boxes: Box[]): Map<Box, Box> {
  const groups = new Map<Box, Box>();
  let head: Box | undefined;
  for (const box of boxes) {
    if (!box.parent && !(head?.id && box.id.startsWith(`${head.id}.`))) head = box;
    else if (head && box.id.includes(".")) groups.set(box, head).set(head, head);
    else if (head && box.parent && isHeading(box.parent)) groups.set(box, head);
  }
  return groups;
}
