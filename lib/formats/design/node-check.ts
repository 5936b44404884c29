import type { Findings } from "../findings";
import { partOf, type Path } from "../source/source";
import type { Design, DesignNode } from "./schema";

/** One node of a design, as its rules see it. */
export interface NodeCheck {
  design: Design;
  node: DesignNode;
  id: string;
  path: Path;
  hasWaves: boolean;
  findings: Findings;
  /** The value as written, which `node` lacks if it was wrong and has been reported. */
  written(...keys: Path): unknown;
  reject(code: string, keys: Path, message: string, remedy: string): void;
}

export function nodeCheck(
  design: Design,
  node: DesignNode,
  index: number,
  hasWaves: boolean,
  findings: Findings,
): NodeCheck {
  const id = node.id ?? `node ${index + 1}`;
  const path = ["nodes", index];
  return {
    design,
    node,
    id,
    path,
    hasWaves,
    findings,
    written: (...keys) => partOf(findings.source, [...path, ...keys]).value ?? undefined,
    reject: (code, keys, message, remedy) =>
      findings.error(code, { node: id, path: [...path, ...keys] }, message, remedy),
  };
}
