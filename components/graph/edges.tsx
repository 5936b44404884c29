import type { Edge, EdgeProps, EdgeTypes } from "@xyflow/react";
import type { ReactNode } from "react";
import type { Link } from "@/lib/view/picture/picture";
import { useGraph, type Emphasis } from "./graph-context";

export type LinkEdge = Edge<{ link: Link }, "link">;

function emphasisBetween(from: Emphasis, to: Emphasis): Emphasis {
  if (from === "upstream" && (to === "upstream" || to === "selected")) return "upstream";
  if (to === "downstream" && (from === "downstream" || from === "selected")) return "downstream";
  return from === "none" ? "none" : "dimmed";
}

function RoutedLink({ data }: EdgeProps<LinkEdge>): ReactNode {
  const { emphasisOf } = useGraph();
  if (!data) return null;
  const { from, to, kind, path } = data.link;
  return (
    <path
      d={path}
      className="graph-link"
      data-kind={kind}
      data-emphasis={emphasisBetween(emphasisOf(from), emphasisOf(to))}
    />
  );
}

export const EDGE_TYPES: EdgeTypes = { link: RoutedLink };
