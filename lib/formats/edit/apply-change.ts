import { isNode, isSeq, parseDocument, visit, type Document } from "yaml";
import { COMPLETION_MARK, hideCompletionMarks, parseSource } from "../source/parse";
import { changedValue, isSame, type Change } from "./change";
import { printJson, quoteBlank, YAML_STYLE } from "./print";
import { splice } from "./splice";

/** The text is written in a way that this change cannot be made to without altering more. */
export class Uneditable extends Error {
  override name = "UserError";
}

/** The value of a plan's text, or `undefined` if it cannot be parsed. */
export function valueOf(text: string): unknown {
  try {
    return parseSource(text).value;
  } catch {
    return undefined;
  }
}

/**
 * The text with one value changed, and its comments and other keys kept. Each way of doing that is
 * read back, from the gentlest on, so a result never means anything but what was asked.
 */
export function applyChange(written: string, change: Change): string {
  const bom = written.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = written.slice(bom.length).replaceAll("\r\n", "\n");
  const before = valueOf(text);
  const wanted = changedValue(before, change);
  if (isSame(before, wanted)) return written;

  const document = parseDocument(hideCompletionMarks(text), { uniqueKeys: false });
  const ways = [
    () => splice(text, document, change),
    () => (isJson(text) ? printJson(wanted) : reprint(text, document, change)),
  ];
  for (const way of before === undefined ? [] : ways) {
    const result = way();
    if (result === undefined || !isSame(valueOf(result), wanted)) continue;
    if (isJson(text) && !isJson(result)) continue;
    return bom + (written.includes("\r\n") ? result.replaceAll("\n", "\r\n") : result);
  }
  throw new Uneditable(`${change.path.join(".")} cannot be changed here. Edit the plan's text.`);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Keeps comments but not layout. Aliases are written out, so that only one place changes. */
function reprint(text: string, document: Document, change: Change): string | undefined {
  try {
    visit(document, {
      Alias(_, alias) {
        const copy = alias.resolve(document)?.clone();
        return isNode(copy) ? Object.assign(copy, { anchor: undefined }) : undefined;
      },
    });
    if (change.op === "remove") document.deleteIn(change.path);
    else {
      const list = document.getIn(change.path.slice(0, -1), true);
      const node = document.createNode(change.value, quoteBlank);
      if (change.op === "insert" && isSeq(list))
        list.items.splice(Number(change.path.at(-1)), 0, node);
      else document.setIn(change.path, node);
    }

    return [...text.matchAll(COMPLETION_MARK)].reduce(
      (printed, [mark]) => printed.replace(hideCompletionMarks(mark), () => mark),
      document.toString(YAML_STYLE),
    );
  } catch {
    return undefined;
  }
}
