const PLACEHOLDER = /\{([A-Za-z]\w*)\}/g;

/** Text that stays one word, and no more than a word, wherever it lands in a command. */
export const SAFE_TEXT = "[A-Za-z0-9._/,=:@+-]+";

export function placeholdersIn(command = ""): string[] {
  return [...command.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

export function expandPlaceholders(
  command: string,
  values: ReadonlyMap<string, string | undefined>,
): { command: string } | { problem: string } {
  for (const name of placeholdersIn(command)) {
    const value = values.get(name);
    if (value === undefined) return { problem: `{${name}} has no value here.` };
    if (!new RegExp(`^${SAFE_TEXT}$`).test(value)) {
      return { problem: `The value of {${name}}, "${value}", is not safe in a command.` };
    }
  }
  return { command: command.replace(PLACEHOLDER, (_, name: string) => values.get(name) ?? "") };
}
