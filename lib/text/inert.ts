import { stripVTControlCharacters } from "node:util";

/** Text without anything that a terminal would act on. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}
