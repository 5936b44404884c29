import type { ReactNode } from "react";
import { formatCount } from "@/lib/view/format";

export function DiffStat({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="inline-flex shrink-0 gap-1.5 font-mono text-xs tabular-nums">
      {added > 0 && <span className="text-ok">+{formatCount(added)}</span>}
      {removed > 0 && <span className="text-danger">−{formatCount(removed)}</span>}
    </span>
  );
}
