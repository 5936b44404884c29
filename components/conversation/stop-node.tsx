import type { ReactNode } from "react";
import { DecisionButton } from "../ui/decision-button";

export function StopNode({ run, node }: { run: string; node: string }): ReactNode {
  return (
    <DecisionButton
      run={run}
      revision={0}
      request={{ kind: "stop", node }}
      size="sm"
      variant="danger"
      title="End only this one. Its work is kept, and the others go on."
    >
      Stop this node
    </DecisionButton>
  );
}
