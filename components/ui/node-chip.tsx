import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Names a node, and opens it. */
export function NodeChip({
  alarming,
  className,
  ...props
}: ComponentProps<"button"> & { alarming?: boolean }): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        "h-5.5 max-w-48 min-w-5.5 shrink-0 truncate rounded-md border px-1.5 text-xs font-medium",
        alarming
          ? "border-danger/50 bg-danger-soft text-danger"
          : "border-line-strong bg-surface hover:border-accent hover:text-accent",
        className,
      )}
      {...props}
    />
  );
}
