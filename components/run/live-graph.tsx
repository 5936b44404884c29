"use client";

import { useRouter } from "next/navigation";
import { startTransition, useOptimistic, type ReactNode } from "react";
import type { NodeDetails } from "@/lib/view/node-details";
import type { Scene } from "@/lib/view/scene";
import { nodeUrl, runUrl } from "@/lib/view/urls";
import { DetailsPanel } from "../details/details-panel";
import { Graph } from "../graph/graph";
import { DecisionButton } from "../ui/decision-button";
import { workTabs } from "./work-tabs";

interface LiveGraphProps {
  run: string;
  revision: number;
  scene: Scene;
  /** Of the node that the address names. */
  details: NodeDetails | null;
}

export function LiveGraph({ run, revision, scene, details }: LiveGraphProps): ReactNode {
  const router = useRouter();
  const [selected, showSelected] = useOptimistic(details?.id ?? null);
  const select = (id: string | null): void =>
    startTransition(() => {
      showSelected(id);
      router.replace(id === null ? runUrl(run) : nodeUrl(run, id), { scroll: false });
    });
  const button = (kind: "continue" | "land", label: string): ReactNode => (
    <DecisionButton run={run} revision={revision} request={{ kind }} variant="primary" size="sm">
      {label}
    </DecisionButton>
  );

  return (
    <section aria-label="Graph">
      <Graph
        scene={scene}
        selected={selected}
        onSelect={select}
        gateButtons={{ continue: button("continue", "Continue"), land: button("land", "Land") }}
      />
      {details && selected !== null && (
        <DetailsPanel details={details} onSelect={select} extraTabs={workTabs(run, details)} />
      )}
    </section>
  );
}
