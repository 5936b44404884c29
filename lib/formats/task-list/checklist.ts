// A list whose tasks are check boxes, as spec-kit, Kiro and OpenSpec write them.
import { limitNodes } from "../source/limits";
import { plain, textOf, textOutside, type Item, type Outline } from "./outline";
import { pathsInProse, withFullPaths } from "./paths";
import { nameFor, placesOf } from "./sections";
import type { Task, WrittenList } from "./task";

const ID = /^(T-?\d+(?:\.\d+)*[a-z]?|\d+(?:\.\d+)+[a-z]?|\d+(?=[.):]))[.):*]*(?:\s+|$)/i;
const PARALLEL = /\[P\]|\(P\)/;
const DEPENDS =
  /\bdepend(?:s|encies)(?: on)?:?\**((?:[\s,&–-]|and|T-?\d+[a-z]?|\d+(?:\.\d+)*){1,100})/gi;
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
    const [label = "", id = ""] = ID.exec(text) ?? [];
    const box = item.box && { item, id, title: text.slice(label.length), children: [], parent };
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
  const ids = boxes.map(({ id }) => id);

  const tasks = boxes.map((box, index): Task => {
    const { item, id, title } = box;
    const { section, under } = places[index]!;
    const text = textOf(outline, item);
    const group = groupOf.get(box);
    const isParallel = PARALLEL.test(title.slice(0, MOST_TAGS)) || title.endsWith("(P)");
    return {
      id,
      title: title.replace(/^((\[[^\]\s]{1,20}\]|\(P\))\s+)+/, ""),
      line: item.line,
      done: item.box?.ticked ?? false,
      files: pathsInProse(text),
      text,
      section: group
        ? { key: `box ${group.item.line}`, name: nameFor(`${group.id} ${group.title}`) }
        : section,
      parallel: isParallel ? `${under} ${group?.item.line}` : undefined,
      dependsOn: dependenciesIn(text, ids),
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

/** "depends on T013-T015" and "_Depends: 1.2, 3_". */
function dependenciesIn(text: string, ids: string[]): string[] {
  const one = String.raw`T-?\d+[a-z]?|\d+(?:\.\d+)*`;
  const ranges = new RegExp(String.raw`(${one})(?:\s*[–-]\s*(${one}))?`, "gi");
  return [...text.matchAll(DEPENDS)].flatMap(([, list = ""]) =>
    [...list.matchAll(ranges)].flatMap(([, first = "", last = first]) => {
      const [from, to] = [ids.indexOf(first), ids.indexOf(last)];
      return from >= 0 && to >= from ? ids.slice(from, to + 1) : [];
    }),
  );
}
