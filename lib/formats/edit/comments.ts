// Where a text's comments are, and what each is about.
import { CST, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument } from "yaml";
import { COMPLETION_MARK, hideCompletionMarks } from "../source/parse";
import type { Path } from "../source/source";
import { endOf } from "./splice";

/** A key or an item as it is written. Lines count from 0. */
export interface Member {
  path: Path;
  line: number;
  column: number;
  lastLine: number;
}

export interface Comment {
  text: string;
  line: number;
  column: number;
  /** Absent for one that ends the file. */
  about?: Member;
  side: "above" | "beside" | "below";
}

export interface Layout {
  lines: string[];
  members: Member[];
  comments: Comment[];
  /** The lines that do not end inside a value, so that a comment can follow them. */
  open: Set<number>;
}

export function layoutOf(text: string): Layout {
  const source = hideCompletionMarks(text);
  const lines = text.split("\n");
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(source, { uniqueKeys: false, lineCounter });
  const at = (offset: number): { line: number; column: number } => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: line - 1, column: col - 1 };
  };
  const membersIn = (node: unknown, path: Path): Member[] => {
    const entries: [string | number, unknown, unknown][] = isMap(node)
      ? node.items.map(({ key, value }) => [String(isScalar(key) ? key.value : key), key, value])
      : (isSeq(node) ? node.items : []).map((item, index) => [index, item, item]);
    return entries.flatMap(([key, head, value]) => {
      if (!isNode(head)) return [];
      const own = head.range?.[0] ?? 0;
      const start = isSeq(node) && !node.flow ? source.lastIndexOf("-", own - 1) : own;
      const end = source.slice(0, endOf(isNode(value) ? value : head)).trimEnd().length;
      const member = {
        path: [...path, key],
        ...at(start),
        lastLine: at(Math.max(start, end)).line,
      };
      return [member, ...membersIn(value, member.path)];
    });
  };
  const members = membersIn(contents, []);

  const comments: Comment[] = [];
  const open = new Set([lines.length - 1]);
  let offset = 0;
  let isValue = false;
  for (const token of new Lexer().lex(source)) {
    const type: string | null = isValue ? null : CST.tokenType(token);
    isValue = type === "scalar";
    if (isValue || type === "doc-mode" || type === "flow-error-end") continue;
    if (type === "newline") open.add(at(offset).line);
    if (type === "comment") {
      const { line, column } = at(offset);
      const written = lines[line] ?? "";
      const isAlone = written.slice(0, column).trim() === "";
      if (!written.match(COMPLETION_MARK)) {
        comments.push({
          text: token.trimEnd(),
          line,
          column,
          ...subjectOf(members, line, isAlone ? column : null),
        });
      }
    }
    offset += token.length;
  }
  return { lines, members, comments, open };
}

/** `column` is given for a comment that has its line to itself. */
function subjectOf(
  members: Member[],
  line: number,
  column: number | null,
): Pick<Comment, "about" | "side"> {
  const firstOn = (member?: Member): Member | undefined =>
    members.find((one) => one.line === member?.line);
  const earlier = members.filter((member) => member.line <= line);
  if (column === null) return { about: firstOn(earlier.at(-1)), side: "beside" };
  const next = members[earlier.length];
  // Indented further than what follows, it ends the list or the map that it stands in.
  const closed = earlier.findLast((member) => member.column <= column && member.lastLine < line);
  return closed && column > (next?.column ?? 0) && closed.column > (next?.column ?? 0)
    ? { about: closed, side: "below" }
    : { about: next, side: "above" };
}
