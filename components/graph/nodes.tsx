import { Handle, Position, type NodeProps, type NodeTypes } from "@xyflow/react";
import clsx from "clsx";
import { CornerDownRight, GitMerge, Hand } from "lucide-react";
import { memo, type ComponentType, type ReactNode } from "react";
import { NARROW_BELOW } from "@/lib/view/picture/place";
import type { NodeCard } from "@/lib/view/scene";
import { MarkLabel } from "../ui/mark-label";
import { FindingPin } from "./finding-pin";
import { useGraph } from "./graph-context";
import { LookIcon } from "./look-icon";
import { NodeButton } from "./node-button";
import { NodeGauge } from "./node-gauge";

interface CardProps {
  card: NodeCard;
  width: number;
}

function Card({ card, width }: CardProps): ReactNode {
  const narrow = width < NARROW_BELOW;
  return (
    <NodeButton
      card={card}
      className={clsx(
        "graph-node flex size-full flex-col gap-1 pt-1.75 pb-2.25",
        narrow ? "px-2" : "px-2.5",
      )}
    >
      <span className="flex items-center gap-1.5">
        <LookIcon look={card.look} />
        <span className="truncate font-semibold">{card.title}</span>
        {card.swarm && (
          <span className="ml-auto shrink-0 rounded bg-accent-soft px-1 text-2xs font-medium text-accent">
            {card.look !== "phase" && !narrow && "swarm "}×{card.swarm}
          </span>
        )}
        {card.meters && <NodeGauge meters={card.meters} />}
      </span>
      <span
        className={clsx(
          "shrink-0 text-xs/4 wrap-anywhere text-muted",
          narrow ? "line-clamp-3" : "line-clamp-2",
        )}
      >
        {card.summary}
      </span>
      <span className="mt-auto space-y-1.5">
        {card.note && (
          <span title={card.note} className="flex items-center gap-1 text-2xs text-warn">
            <CornerDownRight size={11} aria-hidden className="shrink-0" />
            <span className="truncate">{card.note}</span>
          </span>
        )}
        <span className="flex items-center gap-1.5 text-2xs text-faint">
          {card.mark && <MarkLabel mark={card.mark} terse={narrow && card.meters !== undefined} />}
          {card.lacks && (
            <MarkLabel mark={{ label: `no ${card.lacks}`, tone: "danger", glyph: "unplugged" }} />
          )}
          <span className={clsx("truncate tabular-nums", card.mark && "ml-auto")}>
            {card.facts.slice(0, narrow ? 1 : 4).join(" · ")}
          </span>
        </span>
      </span>
      <FindingPin findings={card.findings} />
    </NodeButton>
  );
}

function Pill({ card }: CardProps): ReactNode {
  return (
    <NodeButton
      card={card}
      className="graph-node mx-auto flex h-full items-center gap-2 rounded-full px-3 text-xs whitespace-nowrap text-muted"
    >
      <GitMerge size={13} aria-hidden className="shrink-0" />
      {card.title}
      {card.mark && <MarkLabel mark={card.mark} />}
    </NodeButton>
  );
}

function Gate({ card }: CardProps): ReactNode {
  const { gateButtons } = useGraph();
  const button = card.offers && gateButtons[card.offers];
  return (
    <div data-gate={card.id} className="flex size-full items-center justify-center">
      <div
        className={clsx(
          "nopan flex max-w-full items-center rounded-full bg-canvas",
          button &&
            "border border-accent bg-surface p-1 shadow-float *:last:rounded-full *:last:px-3.5",
        )}
      >
        <NodeButton
          card={card}
          className={clsx(
            "relative flex h-7 min-w-0 items-center gap-2 rounded-full px-3 text-xs font-medium",
            !button && "graph-node",
          )}
        >
          <Hand size={13} aria-hidden className="shrink-0 text-accent" />
          <span className="truncate">{card.title}</span>
          {card.mark && !button && <MarkLabel mark={card.mark} />}
          <FindingPin findings={card.findings} />
        </NodeButton>
        {button}
      </div>
    </div>
  );
}

function asNodeType(draw: ComponentType<CardProps>): ComponentType<NodeProps> {
  const Shape = memo(draw);
  return function GraphNode({ id, width = 0 }) {
    const card = useGraph().cards.get(id);
    return (
      <>
        {/* React Flow draws no edge without handles, although each edge brings its own route. */}
        <Handle type="target" position={Position.Top} isConnectable={false} />
        {card && <Shape card={card} width={width} />}
        <Handle type="source" position={Position.Bottom} isConnectable={false} />
      </>
    );
  };
}

export const NODE_TYPES: NodeTypes = {
  card: asNodeType(Card),
  pill: asNodeType(Pill),
  line: asNodeType(Gate),
};
