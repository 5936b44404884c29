import { duplicateKey, MAX_DEPTH, MAX_VALUES, tooDeep, tooManyValues } from "./limits";
import type { Place, Source } from "./source";

/** The text as a source, or `undefined` if it is not JSON. */
export function parseJson(text: string): Source | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  return { value, place: locateValues(text) };
}

/** Finds in valid JSON what `JSON.parse` does not tell: lines, depth and repeated keys. */
function locateValues(text: string): Place {
  const root: Place = { line: 1 };
  const open: { members: Map<string | number, Place>; isList: boolean }[] = [];
  let line = 1;
  let values = 0;
  let afterKey: Place | undefined = root;

  const tokens = /[\n"[\]{}]|[^\s,:"[\]{}]+/g;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '"') tokens.lastIndex = endOfString(text, match.index);
    const parent = open.at(-1);

    if (token === "\n") line += 1;
    else if (token === "]" || token === "}") open.pop();
    else if (parent && !parent.isList && !afterKey) {
      const key = String(JSON.parse(text.slice(match.index, tokens.lastIndex)));
      const first = parent.members.get(key);
      if (first) throw duplicateKey(key, first.line, line);
      afterKey = { line };
      parent.members.set(key, afterKey);
    } else {
      if (++values > MAX_VALUES) throw tooManyValues(line);
      const place = afterKey ?? { line };
      afterKey = undefined;
      if (parent?.isList) parent.members.set(parent.members.size, place);
      if (token !== "[" && token !== "{") continue;
      place.members = new Map();
      if (open.push({ members: place.members, isList: token === "[" }) > MAX_DEPTH)
        throw tooDeep(line);
    }
  }
  return root;
}

function endOfString(text: string, start: number): number {
  let index = start + 1;
  while (text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
  return index + 1;
}
