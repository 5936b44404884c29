import {
  Blocks,
  Bot,
  GitMerge,
  Hand,
  Layers,
  Scale,
  SquareTerminal,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { NodeLook } from "@/lib/view/scene";

export const LOOKS: Record<NodeLook, { name: string; Icon: LucideIcon; colours: string }> = {
  agent: { name: "Agent", Icon: Bot, colours: "bg-accent-soft text-accent" },
  scaffold: { name: "Scaffold", Icon: Blocks, colours: "bg-info-soft text-info" },
  judge: { name: "Reviewer", Icon: Scale, colours: "bg-info-soft text-info" },
  script: { name: "Script", Icon: SquareTerminal, colours: "bg-ink text-surface" },
  merge: { name: "Merge", Icon: GitMerge, colours: "bg-line text-muted" },
  gate: { name: "Human gate", Icon: Hand, colours: "bg-accent-soft text-accent" },
  phase: { name: "Phase", Icon: Layers, colours: "bg-accent-soft text-accent" },
};

export function LookIcon({ look }: { look: NodeLook }): ReactNode {
  const { name, Icon, colours } = LOOKS[look];
  return (
    <span
      data-look-icon
      title={name}
      className={`grid size-5 shrink-0 place-items-center rounded-md ${colours}`}
    >
      <Icon size={13} aria-hidden />
    </span>
  );
}
