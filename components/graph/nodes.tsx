import { Handle, Position, type NodeProps, type NodeTypes } from "@xyflow/react";
import clsx from "clsx";
import { CornerDownRight, GitMerge, Hand } from "lucide-react";
import { memo, type ComponentType, type ReactNode } from "react";
import { NARROW_BELOW } from "@/lib/view/picture/place";
import type { Face } from "@/lib/view/scene";
import { useGraph } from "./graph-context";
import { LookIcon } from "./look-icon";
import { FindingPin } from "./finding-pin";
import { MarkLabel } from "../ui/mark-label";
import { NodeButton } from "./node-button";
import { NodeGauge } from "./node-gauge";

interface FaceProps {
  face: Face;
  width: number;
}

function Card({ face, width }: FaceProps): ReactNode {
  const narrow = width < NARROW_BELOW;
  return (
    <NodeButton
      face={face}
      className={clsx(
        "graph-node flex size-full flex-col gap-1 pt-1.75 pb-2.25",
        narrow ? "px-2" : "px-2.5",
      )}
    >
      <span className="flex items-center gap-1.5">
        <LookIcon look={face.look} />
        <span className="truncate font-semibold">{face.title}</span>
        {face.swarm && (
          <span className="ml-auto shrink-0 rounded bg-accent-soft px-1 text-2xs font-medium text-accent">
            {face.look !== "phase" && !narrow && "swarm "}×{face.swarm}
          </span>
        )}
        {face.meters && <NodeGauge meters={face.meters} />}
      </span>
      <span
        className={clsx(
          "shrink-0 text-xs/4 wrap-anywhere text-muted",
          narrow ? "line-clamp-3" : "line-clamp-2",
        )}
      >
        {face.summary}
      </span>
      <span className="mt-auto space-y-1.5">
        {face.note && (
          <span title={face.note} className="flex items-center gap-1 text-2xs text-warn">
            <CornerDownRight size={11} aria-hidden className="shrink-0" />
            <span className="truncate">{face.note}</span>
          </span>
        )}
        <span className="flex items-center gap-1.5 text-2xs text-faint">
          {face.mark && <MarkLabel mark={face.mark} terse={narrow && face.meters !== undefined} />}
          {face.lacks && (
            <MarkLabel mark={{ label: `no ${face.lacks}`, tone: "danger", glyph: "unplugged" }} />
          )}
          <span className={clsx("truncate tabular-nums", face.mark && "ml-auto")}>
            {face.facts.slice(0, narrow ? 1 : 4).join(" · ")}
          </span>
        </span>
      </span>
      <FindingPin findings={face.findings} />
    </NodeButton>
  );
}

function Pill({ face }: FaceProps): ReactNode {
  return (
    <NodeButton
      face={face}
      className="graph-node mx-auto flex h-full items-center gap-2 rounded-full px-3 text-xs whitespace-nowrap text-muted"
    >
      <GitMerge size={13} aria-hidden className="shrink-0" />
      {face.title}
      {face.mark && <MarkLabel mark={face.mark} />}
    </NodeButton>
  );
}

function Gate({ face }: FaceProps): ReactNode {
  const { gateButtons } = useGraph();
  const button = face.offers && gateButtons[face.offers];
  return (
    <div data-gate={face.id} className="flex size-full items-center justify-center">
      <div
        className={clsx(
          "nopan flex max-w-full items-center rounded-full bg-canvas",
          button &&
            "border border-accent bg-surface p-1 shadow-float *:last:rounded-full *:last:px-3.5",
        )}
      >
        <NodeButton
          face={face}
          className={clsx(
            "relative flex h-7 min-w-0 items-center gap-2 rounded-full px-3 text-xs font-medium",
            !button && "graph-node",
          )}
        >
          <Hand size={13} aria-hidden className="shrink-0 text-accent" />
          <span className="truncate">{face.title}</span>
          {face.mark && !button && <MarkLabel mark={face.mark} />}
          <FindingPin findings={face.findings} />
        </NodeButton>
        {button}
      </div>
    </div>
  );
}

function asNodeType(draw: ComponentType<FaceProps>): ComponentType<NodeProps> {
  const Shape = memo(draw);
  return function GraphNode({ id, width = 0 }) {
    const face = useGraph().faces.get(id);
    return (
      <>
        {/* React Flow draws no edge without handles, although each edge brings its own route. */}
        <Handle type="target" position={Position.Top} isConnectable={false} />
        {face && <Shape face={face} width={width} />}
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
