"use client";

import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { startTransition, useOptimistic, type ReactNode } from "react";
import type { NodeDetails } from "@/lib/view/node-details";
import type { Scene } from "@/lib/view/scene";
import { nodeUrl, runUrl } from "@/lib/view/urls";
import { Graph } from "../graph/graph";
import { DecisionButton } from "../ui/decision-button";
import { useLiveScene, type Drawn } from "./live-updates";

// Markdown, highlighting and diffs are most of the page's code, and only details need them.
const LiveDetails = dynamic(() => import("./live-details").then((module) => module.LiveDetails));

interface LiveGraphProps extends Drawn {
  revision: number;
  scene: Scene;
  /** Of the node that the address names. */
  details: NodeDetails | null;
}

export function LiveGraph({ run, seq, revision, scene, details }: LiveGraphProps): ReactNode {
  const router = useRouter();
  const liveScene = useLiveScene({ run, seq }, scene);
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
        live
        scene={liveScene}
        selected={selected}
        onSelect={select}
        gateButtons={{ continue: button("continue", "Continue"), land: button("land", "Land") }}
      />
      {details && selected !== null && (
        <LiveDetails run={run} revision={revision} details={details} onSelect={select} />
      )}
    </section>
  );
}
