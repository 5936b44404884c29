import { useState, type ReactNode } from "react";
import type { Scene } from "@/lib/view/scene";
import { Graph } from "../graph/graph";
import { Callout } from "../ui/callout";

/** A compiled workflow that came with a design. */
export function Workflow({ scene, errors }: { scene: Scene; errors: string[] }): ReactNode {
  const [selected, select] = useState<string | null>(null);
  return (
    <div className="space-y-3">
      {errors.length > 0 && (
        <Callout tone="danger" glyph="cross" title="The workflow has errors">
          {errors.map((error, index) => (
            <p key={index}>{error}</p>
          ))}
        </Callout>
      )}
      <Graph scene={scene} selected={selected} onSelect={select} />
    </div>
  );
}
