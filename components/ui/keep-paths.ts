interface Node {
  type: string;
  value?: string;
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

/** A remark plugin. The marks in `__init__.py` and in globs are part of a name, not emphasis. */
export function keepPaths(): (tree: Node, file: { value: unknown }) => void {
  return (tree, file) => restore(tree, String(file.value));
}

function restore(parent: Node, source: string): void {
  parent.children = parent.children?.flatMap((node) => {
    if (node.children) restore(node, source);
    if (node.type !== "strong" && node.type !== "emphasis") return node;
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    const isDunder = /^__\w+__$/.test(source.slice(start, end));
    const isInPath = source[start - 1] === "/" || /^(\/|\.\w)/.test(source.slice(end, end + 2));
    if (!isDunder && !isInPath) return node;
    const mark = {
      type: "text",
      value: source.slice(start, start + (node.type === "strong" ? 2 : 1)),
    };
    return [mark, ...(node.children ?? []), mark];
  });
}
