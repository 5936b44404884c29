import { Children, isValidElement, type ReactNode } from "react";
import { highlight } from "@/components/ui/highlight";
import { changedRanges, emphasise, type Token } from "@/lib/view/gate/emphasis";
import { sideBySide, type DiffLine, type Hunk } from "@/lib/view/gate/patch";

/** Highlights lines as one text, since a comment or a string may span several. */
function tokensByLine(lines: DiffLine[], path: string): Token[][] {
  const rows: Token[][] = [[]];
  const visit = (node: ReactNode, className?: string): void => {
    if (isValidElement<{ className?: string; children?: ReactNode }>(node)) {
      Children.forEach(node.props.children, (child) =>
        visit(child, node.props.className ?? className),
      );
    } else if (typeof node === "string") {
      node.split("\n").forEach((text, index) => {
        if (index > 0) rows.push([]);
        if (text) rows.at(-1)?.push({ text, className });
      });
    }
  };
  visit(highlight(lines.map(({ text }) => text).join("\n"), path));
  return rows;
}

export function colourHunk({ lines }: Hunk, path: string): Map<DiffLine, Token[]> {
  const tokens = new Map<DiffLine, Token[]>();
  for (const absent of ["added", "removed"]) {
    const side = lines.filter(({ kind }) => kind !== absent);
    const rows = tokensByLine(side, path);
    side.forEach((line, index) => tokens.set(line, rows[index] ?? []));
  }
  for (const [left, right] of sideBySide(lines)) {
    if (!left || !right || left === right) continue;
    const [removed, added] = changedRanges(left.text, right.text);
    tokens.set(left, emphasise(tokens.get(left) ?? [], removed));
    tokens.set(right, emphasise(tokens.get(right) ?? [], added));
  }
  return tokens;
}
