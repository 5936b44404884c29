import type { ReactNode } from "react";
import type { NodeCard } from "@/lib/view/scene";
import { useGraph } from "./graph-context";
import { LOOKS } from "./look-icon";

interface NodeButtonProps {
  card: NodeCard;
  className: string;
  children: ReactNode;
}

/** The part of every node that opens its details. graph.css draws from its data attributes. */
export function NodeButton({ card, className, children }: NodeButtonProps): ReactNode {
  const { emphasisOf, tabStop, select } = useGraph();
  const emphasis = emphasisOf(card.id);
  const isWrong = card.findings.some(({ severity }) => severity === "error");
  const name = [
    `${LOOKS[card.look].name} ${card.title}`,
    card.mark?.label,
    card.note,
    ...new Set(card.findings.map(({ code }) => code)),
  ];
  return (
    <button
      type="button"
      aria-label={name.filter(Boolean).join(", ")}
      aria-pressed={emphasis === "selected"}
      title={card.summary || undefined}
      tabIndex={tabStop === card.id ? 0 : -1}
      data-node={card.id}
      data-look={card.look}
      data-emphasis={emphasis}
      data-tone={isWrong ? "danger" : card.mark?.tone}
      data-dashed={card.dashed || undefined}
      data-swarm={card.swarm}
      className={className}
      onClick={() => select(card.id)}
    >
      {children}
    </button>
  );
}
