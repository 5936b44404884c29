import type { ReactNode } from "react";
import type { Face } from "@/lib/view/scene";
import { useGraph } from "./graph-context";
import { LOOKS } from "./look-icon";

interface NodeButtonProps {
  face: Face;
  className: string;
  children: ReactNode;
}

/** The part of every node that opens its details. graph.css draws from its data attributes. */
export function NodeButton({ face, className, children }: NodeButtonProps): ReactNode {
  const { emphasisOf, tabStop, select } = useGraph();
  const emphasis = emphasisOf(face.id);
  const isWrong = face.findings.some(({ severity }) => severity === "error");
  const name = [
    `${LOOKS[face.look].name} ${face.title}`,
    face.mark?.label,
    face.note,
    ...new Set(face.findings.map(({ code }) => code)),
  ];
  return (
    <button
      type="button"
      aria-label={name.filter(Boolean).join(", ")}
      aria-pressed={emphasis === "selected"}
      title={face.summary || undefined}
      tabIndex={tabStop === face.id ? 0 : -1}
      data-node={face.id}
      data-look={face.look}
      data-emphasis={emphasis}
      data-tone={isWrong ? "danger" : face.mark?.tone}
      data-dashed={face.dashed || undefined}
      data-swarm={face.swarm}
      className={className}
      onClick={() => select(face.id)}
    >
      {children}
    </button>
  );
}
