import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** A path, a commit or a command inside a line of text. */
export function Mono({ className, ...props }: ComponentProps<"code">): ReactNode {
  return <code className={clsx("font-mono text-xs wrap-anywhere", className)} {...props} />;
}
