import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Has no padding of its own: add `p-4`, or `divide-y` for rows. */
export function Card({ className, ...props }: ComponentProps<"div">): ReactNode {
  return (
    <div
      className={clsx("min-w-0 rounded-xl border bg-surface shadow-card", className)}
      {...props}
    />
  );
}
