import { MiniMap, ReactFlow, type Node } from "@xyflow/react";
import { useMemo, type ReactNode } from "react";
import type { View } from "@/lib/view/picture/framing";
import type { Scene } from "@/lib/view/scene";
import { Backdrop } from "./backdrop";
import { EDGE_TYPES, type LinkEdge } from "./edges";
import { useGraph } from "./graph-context";
import { NODE_TYPES } from "./nodes";

interface CanvasProps {
  scene: Scene;
  home: View;
  visibleWidth: number;
  onBlankClick: () => void;
}

const MANY_NODES = 300;

export function Canvas({ scene, home, visibleWidth, onBlankClick }: CanvasProps): ReactNode {
  const { cards } = useGraph();
  const { boxes, links } = scene.picture;
  const nodes = useMemo(
    () =>
      boxes.map(({ id, shape, x, y, width, height }): Node => ({
        id,
        type: shape,
        position: { x, y },
        width,
        height,
        // Without this, each new copy of the picture is measured again and its edges blink.
        measured: { width, height },
        style: { pointerEvents: "all" },
        data: {},
      })),
    [boxes],
  );
  const edges = useMemo(
    () =>
      links.map((link, index): LinkEdge => ({
        id: `link-${index}`,
        type: "link",
        source: link.from,
        target: link.to,
        data: { link },
      })),
    [links],
  );

  return (
    <ReactFlow
      aria-label="Plan graph. Arrow keys move between nodes, and Enter opens one."
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      defaultViewport={home}
      minZoom={Math.min(0.2, home.zoom)}
      maxZoom={1.6}
      // The wheel scrolls the page. Dragging pans, and pinching zooms.
      zoomOnScroll={false}
      preventScrolling={false}
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      onlyRenderVisibleElements={nodes.length > MANY_NODES}
      attributionPosition="bottom-left"
      onPaneClick={onBlankClick}
    >
      <Backdrop scene={scene} visibleWidth={visibleWidth} />
      <MiniMap
        pannable
        position="top-right"
        width={84}
        height={52}
        nodeBorderRadius={12}
        nodeClassName={({ id, type }) => `minimap-${type} minimap-${cards.get(id)?.mark?.tone}`}
      />
    </ReactFlow>
  );
}
