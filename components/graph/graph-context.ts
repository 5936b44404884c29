import { createContext, useContext, type ReactNode } from "react";
import type { NodeCard, GateDecision } from "@/lib/view/scene";

/** How a node relates to what the reader has selected or searched for. */
export type Emphasis = "selected" | "upstream" | "downstream" | "match" | "dimmed" | "none";

export type GateButtons = Partial<Record<GateDecision, ReactNode>>;

export interface GraphState {
  cards: ReadonlyMap<string, NodeCard>;
  emphasisOf: (id: string) => Emphasis;
  /** The one node that the Tab key stops at. Arrow keys reach the others. */
  tabStop: string | undefined;
  select: (id: string) => void;
  gateButtons: GateButtons;
}

export const GraphContext = createContext<GraphState | null>(null);

export function useGraph(): GraphState {
  const state = useContext(GraphContext);
  if (!state) throw new Error("A node was drawn outside a graph.");
  return state;
}
