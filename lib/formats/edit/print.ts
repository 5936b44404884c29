import { Scalar, stringify } from "yaml";

/** Nothing is folded or aliased, so that a later change touches only its own lines. */
export const YAML_STYLE = {
  lineWidth: 0,
  blockQuote: "literal",
  doubleQuotedMinMultiLineLength: Infinity,
  aliasDuplicateObjects: false,
  flowCollectionPadding: false,
} as const;

/** As a block, text of nothing but white space would lose its spaces to the indentation. */
export function quoteBlank(_key: unknown, value: unknown): unknown {
  if (typeof value !== "string" || value.trim() !== "") return value;
  return Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE });
}

export function printYaml(value: unknown): string {
  return stringify(value, quoteBlank, YAML_STYLE);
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
