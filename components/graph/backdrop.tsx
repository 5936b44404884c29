import { ViewportPortal } from "@xyflow/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { centreOf, type Arc } from "@/lib/view/picture/picture";
import type { Scene } from "@/lib/view/scene";
import { useGraph } from "./graph-context";

const BAND_INSET = 16;

/** Bands, gate lines and arcs. Bands and lines stretch across the whole frame. */
export function Backdrop({
  scene,
  visibleWidth,
}: {
  scene: Scene;
  visibleWidth: number;
}): ReactNode {
  const { cards } = useGraph();
  const { bands, boxes, arcs } = scene.picture;
  const span = Math.max(scene.picture.width, visibleWidth);
  const left = BAND_INSET - span / 2;
  return (
    <ViewportPortal>
      {bands.map(({ wave, y, height }) => (
        <div
          key={wave}
          data-band={wave}
          className="absolute -z-10 rounded-xl border bg-band"
          style={{ left, top: y, width: -2 * left, height }}
        />
      ))}
      {bands.map(({ wave, y }, index) => (
        <p
          key={wave}
          className="absolute rounded bg-band px-1 text-xs whitespace-nowrap text-faint"
          style={{ left: BAND_INSET + 12 - visibleWidth / 2, top: y + 10 }}
        >
          <span className="mr-2 font-semibold text-ink">{scene.bands[index]?.title}</span>
          {scene.bands[index]?.caption}
        </p>
      ))}
      {boxes
        .filter(({ shape }) => shape === "line")
        .map((box) => {
          const tone = cards.get(box.id)?.mark?.tone;
          return (
            <div
              key={box.id}
              data-gate-line={box.id}
              className={clsx(
                "absolute -z-10 -translate-y-1/2",
                tone === "accent"
                  ? "border-t-2 border-accent"
                  : tone === "ok"
                    ? "border-t border-ok/50"
                    : "border-t border-dashed border-accent/60",
              )}
              style={{ left: -span / 2, top: centreOf(box).y, width: span }}
            />
          );
        })}
      {arcs.map((arc, index) => (
        <OverlapArc key={index} arc={arc} />
      ))}
    </ViewportPortal>
  );
}

function OverlapArc({ arc: { a, b, paths, path, apex } }: { arc: Arc }): ReactNode {
  return (
    <div data-arc role="img" aria-label={`${a} and ${b} may both write ${paths.join(", ")}`}>
      <svg className="absolute top-0 left-0 size-px overflow-visible">
        <path d={path} className="fill-none stroke-danger" strokeWidth={1.5} />
      </svg>
      <span
        title={paths.join("\n")}
        className="pointer-events-auto absolute z-10 w-max max-w-64 -translate-1/2 truncate rounded-full border border-danger/50 bg-danger-soft px-2 font-mono text-2xs text-danger"
        style={{ left: apex.x, top: apex.y }}
      >
        {paths[0]}
        {paths.length > 1 && ` +${paths.length - 1}`}
      </span>
    </div>
  );
}
