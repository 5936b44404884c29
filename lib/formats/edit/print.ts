import { stringify } from "yaml";

/** Nothing is folded or aliased, so that a later change touches only its own lines. */
export const YAML_STYLE = {
  lineWidth: 0,
  blockQuote: "literal",
  aliasDuplicateObjects: false,
  flowCollectionPadding: false,
} as const;

export function printYaml(value: unknown): string {
  return stringify(value, YAML_STYLE);
}

/** A new document, with a blank line between its sections. */
export function printDocument(document: object): string {
  return Object.entries(document)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => printYaml({ [key]: value }))
    .reduce((text, section) => {
      const isLong = section.trimEnd().includes("\n");
      // After a scalar that keeps its blank lines, one more would become part of it.
      const gap = text && isLong && !text.endsWith("\n\n") ? "\n" : "";
      return text + gap + section;
    }, "");
}

export function printJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
