import type { ReactNode } from "react";
import { levelTone } from "@/lib/view/review";
import { Badge } from "../ui/badge";

/** A level or a verdict in the plan's own words, which can be a whole sentence. */
export function Rating({ name, value }: { name?: string; value?: string }): ReactNode {
  if (!value) return null;
  return (
    <Badge tone={levelTone(value)} title={value} className="max-w-56">
      <span className="truncate">{name ? `${name}: ${value}` : value}</span>
    </Badge>
  );
}
