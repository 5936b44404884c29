import type { ReactNode } from "react";
import type { Plan } from "@/lib/plan/plan";
import { toolchainMark } from "@/lib/view/review";
import { ActionButton } from "../ui/action-button";
import { MarkBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Mono } from "../ui/mono";
import type { ReviewActions } from "./actions";

interface ToolchainsProps {
  toolchains: Plan["toolchains"];
  probed: ReadonlyMap<string, boolean>;
  probe: ReviewActions["probe"];
  onProbed: (probed: Map<string, boolean>) => void;
}

export function Toolchains({ toolchains, probed, probe, onProbed }: ToolchainsProps): ReactNode {
  return (
    <Card className="divide-y">
      {toolchains.map(({ name, probe: command }) => (
        <p key={name} data-toolchain={name} className="flex items-center gap-3 px-4 py-2.5">
          <span className="w-20 shrink-0 font-medium wrap-anywhere">{name}</span>
          <Mono className="min-w-0 flex-1 text-muted">{command}</Mono>
          <MarkBadge mark={toolchainMark(probed.get(name))} />
        </p>
      ))}
      {probe && (
        <div className="flex items-center justify-between gap-3 px-4 py-2.5 text-faint">
          Opening a plan runs nothing. Probing runs the commands above on this machine.
          <ActionButton
            size="sm"
            action={async () => {
              const result = await probe(toolchains);
              return "error" in result ? result : onProbed(new Map(Object.entries(result.found)));
            }}
          >
            Probe toolchains
          </ActionButton>
        </div>
      )}
    </Card>
  );
}
