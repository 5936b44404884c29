/** `undefined` when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The object that an agent's last message is, or ends with, or holds in a fenced block. */
export function findJsonObject(message: string): unknown {
  const fenced = [...message.matchAll(/^```\w*\n([\s\S]*?)\n```/gm)].map(([, body = ""]) => body);
  const tails = [...message.matchAll(/(?<=^|[:.] ?)\{/gm)].map(({ index }) => message.slice(index));
  return [...tails.slice(0, 100), ...fenced.reverse()]
    .map(parseJson)
    .find((value) => typeof value === "object" && value !== null);
}
