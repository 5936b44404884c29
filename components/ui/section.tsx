import clsx from "clsx";
import { useId, type ReactNode } from "react";

interface SectionProps {
  title: ReactNode;
  id?: string;
  count?: number;
  hint?: ReactNode;
  /** Controls at the end of the heading's line. */
  aside?: ReactNode;
  /** Its content says what it is, so only a screen reader gets the heading. */
  untitled?: boolean;
  className?: string;
  children: ReactNode;
}

export function Section({
  title,
  id,
  count,
  hint,
  aside,
  untitled,
  className,
  children,
}: SectionProps): ReactNode {
  const heading = useId();
  return (
    <section id={id} aria-labelledby={heading} className={clsx("min-w-0", className)}>
      <div
        className={
          untitled ? "sr-only" : "mb-2.5 flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1"
        }
      >
        <h2 id={heading} className="text-base font-semibold tracking-tight">
          {title}
        </h2>
        {count !== undefined && <span className="text-faint tabular-nums">{count}</span>}
        {hint && <p className="min-w-0 wrap-anywhere text-faint sm:ml-1">{hint}</p>}
        {aside && <div className="ml-auto flex items-center gap-2">{aside}</div>}
      </div>
      {children}
    </section>
  );
}
