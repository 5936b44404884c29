import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import { inert } from "../text/inert";

export type Mask = (text: string) => string;

const SECRET_NAME =
  /secret|token|passw|passphrase|credential|(^|_)(api_?)?key($|_)|(^|_)(auth|dsn|pat|pass)$|_pwd$/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/;
const ENV_FILE = /\.env(rc)?($|[._-])|^\.dev\.vars/;
/** Masking a value such as `true` or `3000` would garble every transcript and hide nothing. */
const SHORTEST_SECRET = 8;

/** The env files among `paths` and inside those that are folders. Links to folders are left alone. */
export function findEnvFiles(paths: string[]): string[] {
  return paths.flatMap((entry) => {
    if (lstatSync(entry, { throwIfNoEntry: false })?.isDirectory())
      return findEnvFiles(readdirSync(entry).map((name) => path.join(entry, name)));
    const isEnvFile = ENV_FILE.test(path.basename(entry)) && existsSync(entry);
    return isEnvFile && statSync(entry).isFile() ? entry : [];
  });
}

export function variablesIn(envFile: string): Record<string, string | undefined> {
  return parseEnv(readFileSync(envFile, "utf8"));
}

/** Hides the values of secret-looking variables and of `envFiles`, and makes the text inert. */
export function createMask(env: Record<string, string | undefined>, envFiles: string[]): Mask {
  const ofFiles = envFiles.flatMap((file) => Object.values(variablesIn(file)));
  const secrets = [
    ...Object.entries(env).flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : [])),
    ...ofFiles,
    ...[...Object.values(env), ...ofFiles].map((value) => URL_PASSWORD.exec(value ?? "")?.[1]),
  ]
    .flatMap((value) => inert(value ?? "").split("\n"))
    .filter((value) => value.length >= SHORTEST_SECRET)
    // A tool call's input is shown as JSON, where a quote or a backslash is spelled differently.
    .flatMap((value) => [...new Set([value, JSON.stringify(value).slice(1, -1)])])
    .sort((a, b) => b.length - a.length);
  return (text) =>
    secrets.reduce((masked, secret) => masked.replaceAll(secret, "[masked]"), inert(text));
}

/**
 * Masks every string in a JSON value, except those that its `schema` spells out. A word such as
 * "complete" is no secret even if an env file holds it, and code depends on it.
 */
export function maskValue<T>(value: T, mask: Mask, schema: unknown = null): T {
  const spelledOut = JSON.stringify(schema);
  const json = JSON.stringify(value, (_key, item: unknown) =>
    typeof item === "string" && !spelledOut.includes(JSON.stringify(item)) ? mask(item) : item,
  );
  return JSON.parse(json) as T;
}
