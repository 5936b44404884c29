import type { ReactNode } from "react";
import { Link, type LinkProps } from "@/components/ui/link";

/** A row of choices, of which the one with `aria-current` or `aria-pressed` is raised. */
export const SEGMENTS = "flex w-fit flex-wrap rounded-lg border bg-sunken p-0.5";

export const SEGMENT =
  "flex h-6 items-center rounded-md px-2.5 text-xs font-medium whitespace-nowrap text-faint hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-card aria-[current=true]:bg-surface aria-[current=true]:text-ink aria-[current=true]:shadow-card";

export function SegmentLink(props: LinkProps): ReactNode {
  return <Link scroll={false} className={SEGMENT} {...props} />;
}
