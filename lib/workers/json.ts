/** JSON.parse reads any depth, but whatever walks or prints the value later would overflow. */
const MAX_DEPTH = 200;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** `undefined` when the text is not JSON, or is nested too deeply. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isWithin(MAX_DEPTH, value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** For a transcript, of a value that another library has parsed. */
export function showJson(value: unknown): string {
  return isWithin(MAX_DEPTH, value) ? (JSON.stringify(value) ?? "") : "[nested too deeply to show]";
}

function isWithin(depth: number, value: unknown): boolean {
  if (!isObject(value)) return true;
  return depth > 0 && Object.values(value).every((item) => isWithin(depth - 1, item));
}

/** The object that an agent's last message is, or ends with, or holds in a fenced block. */
export function findJsonObject(message: string): unknown {
  const fenced = [...message.matchAll(/^```\w*\n([\s\S]*?)\n```/gm)].map(([, body = ""]) => body);
  const tails = [...message.matchAll(/(?<=^|[:.] ?)\{/gm)].map(({ index }) => message.slice(index));
  return [...tails.slice(0, 100), ...fenced.reverse()].map(parseJson).find(isObject);
}
