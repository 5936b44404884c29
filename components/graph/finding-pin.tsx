import clsx from "clsx";
import type { ReactNode } from "react";
import type { NodeCard } from "@/lib/view/scene";
import { GlyphIcon } from "../ui/glyph";

/** A node's findings, pinned to its lower edge. Errors are named; warnings are counted. */
export function FindingPin({ findings }: Pick<NodeCard, "findings">): ReactNode {
  if (findings.length === 0) return null;
  const error = findings.find(({ severity }) => severity === "error");
  return (
    <span
      data-finding-pin
      title={findings.map(({ code }) => code).join(", ")}
      className={clsx(
        "absolute right-2 -bottom-2.5 flex h-4.5 max-w-[calc(100%-1rem)] items-center gap-1 rounded-full border px-1.5 text-2xs font-medium",
        error
          ? "border-danger/50 bg-danger-soft text-danger"
          : "border-warn/40 bg-warn-soft text-warn",
      )}
    >
      <GlyphIcon glyph={error ? "cross" : "alert"} className="size-2.5" />
      <span className="truncate">{error ? error.code : findings.length}</span>
      {error && findings.length > 1 && `+${findings.length - 1}`}
    </span>
  );
}
