import { readFileSync } from "node:fs";
import { parseEnv, stripVTControlCharacters } from "node:util";

export type Mask = (text: string) => string;

const SECRET_NAME = /secret|token|passw|credential|(^|_)(api_?)?key($|_)|(^|_)(auth|dsn|pat)$/i;
/** Masking a value such as `true` or `3000` would garble every transcript and hide nothing. */
const SHORTEST_SECRET = 8;

/** Text without anything that a terminal would act on. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Hides the values of secret-looking variables and of `envFiles`, and makes the text inert. */
export function createMask(env: NodeJS.ProcessEnv, envFiles: string[]): Mask {
  const secrets = [
    ...Object.entries(env).flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : [])),
    ...envFiles.flatMap((file) => Object.values(parseEnv(readFileSync(file, "utf8")))),
  ]
    .flatMap((value: string | undefined) => value?.split("\n") ?? [])
    .filter((value) => value.length >= SHORTEST_SECRET)
    // A tool call's input is shown as JSON, where a quote or a backslash is spelled differently.
    .flatMap((value) => [...new Set([value, JSON.stringify(value).slice(1, -1)])])
    .sort((a, b) => b.length - a.length);
  return (text) =>
    secrets.reduce((masked, secret) => masked.replaceAll(secret, "[masked]"), inert(text));
}

/** Masks every string in a JSON value. */
export function maskValue<T>(value: T, mask: Mask): T {
  const json = JSON.stringify(value, (_key, item: unknown) =>
    typeof item === "string" ? mask(item) : item,
  );
  return JSON.parse(json) as T;
}
