import clsx from "clsx";
import type { ReactNode } from "react";

export function Facts({
  className,
  children,
}: {
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <dl
      className={clsx(
        "grid grid-cols-[var(--label,6rem)_minmax(0,1fr)] gap-x-3 gap-y-2",
        className,
      )}
    >
      {children}
    </dl>
  );
}

/** Draws nothing when there is nothing to say. */
export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  if (children === undefined || children === null || children === false || children === "")
    return null;
  return (
    <>
      <dt className="wrap-anywhere text-faint">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}
