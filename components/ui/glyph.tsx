import clsx from "clsx";
import {
  CircleCheck,
  CircleDashed,
  CircleQuestionMark,
  CircleSlash,
  CircleStop,
  CircleX,
  Equal,
  Flag,
  Gauge,
  GitMerge,
  Hand,
  LoaderCircle,
  TriangleAlert,
  Unplug,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Glyph } from "@/lib/view/states";

const ICONS: Record<Glyph, LucideIcon> = {
  waiting: CircleDashed,
  person: Hand,
  busy: LoaderCircle,
  check: CircleCheck,
  cross: CircleX,
  alert: TriangleAlert,
  gauge: Gauge,
  unplugged: Unplug,
  stop: CircleStop,
  flag: Flag,
  merge: GitMerge,
  same: Equal,
  skip: CircleSlash,
  unknown: CircleQuestionMark,
};

export function GlyphIcon({ glyph, className }: { glyph: Glyph; className?: string }): ReactNode {
  const Icon = ICONS[glyph];
  return (
    <Icon
      size={14}
      aria-hidden
      className={clsx("shrink-0", glyph === "busy" && "animate-spin", className)}
    />
  );
}
