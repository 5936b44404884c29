import { valueOf } from "./apply-change";
import { isSame } from "./change";
import { layoutOf, type Comment, type Layout, type Member } from "./comments";
import { isOwnKey } from "./own-keys";
import { follow, keyOf, nameOf, type Place } from "./places";

type Wanted = Pick<Comment, "text" | "about" | "side">;

/**
 * `edited`, with every comment of `original` on the thing that it was written about. The comments
 * and own keys of a thing that is gone stand above the list that held it, under its name.
 */
export function keepComments(original: string, edited: string): string {
  const value = valueOf(edited);
  if (original === edited || value === undefined || /^\s*\{\s*"/.test(edited)) return edited;
  const plain = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const now = layoutOf(plain(edited));
  const wanted = wantedComments(layoutOf(plain(original)), now, follow(valueOf(original), value));

  const misplaced = [...now.comments];
  const missing = wanted.filter(({ text, about }) => {
    const index = misplaced.findIndex(
      (one) => one.text === text && one.about?.line === about?.line,
    );
    return index < 0 || !misplaced.splice(index, 1);
  });
  if (missing.length === 0) return edited;

  const moved = rewritten(now, misplaced, missing);
  // No comment at the top of a file can change what it means.
  const lost = missing.filter(({ text }) => !misplaced.some((one) => one.text === text));
  const text = isSame(valueOf(moved), value)
    ? moved
    : [...lost.map(({ text }) => text), ...now.lines].join("\n");
  const bom = edited.startsWith("\uFEFF") ? "\uFEFF" : "";
  return bom + (edited.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

function wantedComments(before: Layout, now: Layout, places: Place[]): Wanted[] {
  const placeAt = new Map(places.map((place) => [keyOf(place.path), place]));
  const memberAt = new Map(now.members.map((member) => [keyOf(member.path), member]));
  const memberOf = (place?: Place): Member | undefined =>
    place?.twin && memberAt.get(keyOf(place.twin.path));
  const orphans = new Map<Place, string[]>();
  const orphan = (place: Place, text: string): void => {
    while (place.parent && !place.parent.twin) place = place.parent;
    orphans.set(place, [...(orphans.get(place) ?? []), text]);
  };

  const kept = before.comments.flatMap(({ text, about, side }): Wanted[] => {
    const place = about && placeAt.get(keyOf(about.path));
    if (!place || memberOf(place)) return [{ text, about: memberOf(place), side }];
    orphan(place, text);
    return [];
  });
  for (const place of places.filter((one) => !one.twin && isOwnKey(one))) {
    orphan(place, `# ${oneLine(place.path.at(-1))}: ${JSON.stringify(place.value)}`);
  }
  const noted = [...orphans].flatMap(([place, texts]) => {
    const name = oneLine(nameOf(place) ?? place.path.findLast((key) => typeof key === "string"));
    const about = memberOf(place.parent) ?? now.members[0];
    return [`# On ${name}, which was removed:`, ...texts].map((text): Wanted => ({
      text,
      about,
      side: "above",
    }));
  });
  return [...kept, ...noted];
}

function oneLine(value: unknown): string {
  return String(value).replace(/\s+/g, " ");
}

function rewritten(
  { lines, members, comments, open }: Layout,
  misplaced: Comment[],
  missing: Wanted[],
): string {
  const rows = lines.map((line) => ({ above: [] as string[], own: [line], below: [] as string[] }));
  const taken = new Set(comments.filter((one) => !misplaced.includes(one)).map(({ line }) => line));
  for (const { line, column } of misplaced) {
    const rest = lines[line]?.slice(0, column).trimEnd();
    rows[line]?.own.splice(0, 1, ...(rest ? [rest] : []));
  }
  for (const { text, about, side } of missing) {
    const line = about?.line ?? lines.length - 1;
    const first = members.find((member) => member.line === line);
    const alone = " ".repeat(first?.column ?? 0) + text;
    const row = rows[line];
    if (side === "beside" && row && open.has(line) && !taken.has(line)) {
      row.own[0] += ` ${text}`;
      taken.add(line);
    } else if (side === "below" && about) rows[about.lastLine]?.below.push(alone);
    else row?.above.push(alone);
  }
  return rows.flatMap(({ above, own, below }) => [...above, ...own, ...below]).join("\n");
}
