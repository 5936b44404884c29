"use client";

import { ReactFlowProvider } from "@xyflow/react";
import clsx from "clsx";
import { Spline } from "lucide-react";
import { useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { lineageOf, searchCards } from "@/lib/view/lineage";
import { READABLE_ZOOM } from "@/lib/view/picture/framing";
import { neighbourOf, type Direction } from "@/lib/view/picture/neighbour";
import type { Scene } from "@/lib/view/scene";
import { Card } from "../ui/card";
import { Canvas } from "./canvas";
import { GraphContext, type Emphasis, type GateButtons } from "./graph-context";
import { Legend } from "./legend";
import { ToggleButton, Toolbar } from "./toolbar";
import { useCamera } from "./use-camera";

interface GraphProps {
  scene: Scene;
  selected: string | null;
  onSelect: (id: string | null) => void;
  gateButtons?: GateButtons;
  /** It shows a run's progress, which links across gates would only clutter. */
  live?: boolean;
}

/** More links across gates than this bury the waves, and show only for the selected node. */
const FEW_DISTANT_LINKS = 8;

/** Without a graphics card, more than these keep a core busy. Their clocks still tick. */
const FEW_SPINNERS = 6;

const ARROWS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

export function Graph(props: GraphProps): ReactNode {
  return (
    <ReactFlowProvider>
      <FramedGraph {...props} />
    </ReactFlowProvider>
  );
}

function FramedGraph({ scene, selected, onSelect, gateButtons = {}, live }: GraphProps): ReactNode {
  const { picture } = scene;
  const element = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState("");
  const [whole, setWhole] = useState(false);
  const distant = picture.links.filter(({ kind }) => kind === "distant").length;
  const [showsDistant, setShowsDistant] = useState(!live && distant <= FEW_DISTANT_LINKS);

  const boxOf = (id?: string | null) => picture.boxes.find((box) => box.id === id);
  const selectedBox = boxOf(selected);
  const busy = scene.cards.filter(({ mark }) => mark?.glyph === "busy");
  const troubled = scene.cards.find(({ mark }) => live && /danger|warn/.test(mark?.tone ?? ""));
  const focus = boxOf((scene.cards.find(({ offers }) => offers) ?? busy[0] ?? troubled)?.id);
  const { frame, home, reveal } = useCamera(element, picture, {
    whole,
    focus,
    selected: selectedBox,
    opensOnFocus: live,
  });

  const cards = useMemo(() => new Map(scene.cards.map((card) => [card.id, card])), [scene]);
  const matches = useMemo(() => searchCards(scene, query), [scene, query]);
  const lineage = selectedBox && lineageOf(scene, selectedBox.id);
  const emphasisOf = (id: string): Emphasis => {
    if (id === selected) return "selected";
    if (query.trim()) return matches.includes(id) ? "match" : "dimmed";
    if (!lineage) return "none";
    if (lineage.upstream.has(id)) return "upstream";
    return lineage.downstream.has(id) ? "downstream" : "dimmed";
  };

  const moveFocus = (event: KeyboardEvent): void => {
    const from = (event.target as HTMLElement).dataset.node;
    const direction = ARROWS[event.key];
    if (from === undefined || !direction) return;
    event.preventDefault();
    const next = neighbourOf(picture, from, direction);
    if (!next) return;
    reveal(next);
    if (selectedBox) onSelect(next.id);
    const focusNext = (): boolean => {
      const button = element.current?.querySelector<HTMLElement>(
        `[data-node="${CSS.escape(next.id)}"]`,
      );
      button?.focus({ preventScroll: true });
      return Boolean(button);
    };
    // A large graph draws a node only once it is in view.
    if (!focusNext()) requestAnimationFrame(focusNext);
  };

  const { width, height } = picture;
  const tabStop = (selectedBox ?? picture.boxes[0])?.id;
  return (
    <Card className="@container overflow-hidden">
      <Toolbar
        query={query}
        matches={matches.length}
        onQuery={setQuery}
        onNextMatch={() =>
          onSelect(matches[(matches.indexOf(selected ?? "") + 1) % matches.length] ?? null)
        }
        whole={whole}
        onFit={() => setWhole(!whole)}
      >
        <Legend picture={picture} showsDistant={showsDistant} hasSelection={Boolean(selectedBox)} />
        {distant > 0 && (
          <ToggleButton
            label="Show every dependency across gates"
            pressed={showsDistant}
            onClick={() => setShowsDistant(!showsDistant)}
          >
            <Spline />
          </ToggleButton>
        )}
      </Toolbar>
      <div
        ref={element}
        onKeyDown={moveFocus}
        data-still={busy.length > FEW_SPINNERS || undefined}
        data-hides-distant={!showsDistant || undefined}
        // As tall as the picture, so that the page scrolls. On a touch screen a swipe pans the
        // graph instead, so some of the page has to stay in reach.
        className={clsx(
          "min-h-48 bg-canvas",
          whole
            ? "max-h-[78dvh]"
            : "max-h-[150rem] max-sm:max-h-[68dvh] pointer-coarse:max-h-[68dvh]",
        )}
        style={{
          height: `clamp(${height * READABLE_ZOOM}px, ${(100 * height) / width}cqw, ${height}px)`,
        }}
      >
        {frame && home && (
          <GraphContext value={{ cards, emphasisOf, tabStop, select: onSelect, gateButtons }}>
            <Canvas
              scene={scene}
              home={home}
              visibleWidth={frame.width / home.zoom}
              onBlankClick={() => selectedBox && onSelect(null)}
            />
          </GraphContext>
        )}
      </div>
    </Card>
  );
}
