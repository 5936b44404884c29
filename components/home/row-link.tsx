import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

interface RowLinkProps {
  href: string;
  title: string;
  caption: ReactNode;
  /** What stands at the end of the row. */
  children: ReactNode;
}

export function RowLink({ href, title, caption, children }: RowLinkProps): ReactNode {
  return (
    <Link
      href={href}
      className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 -outline-offset-2 first:rounded-t-xl last:rounded-b-xl hover:bg-sunken/60"
    >
      <span className="min-w-0 flex-1 basis-72">
        <span className="block truncate font-medium">{title}</span>
        <span className="mt-0.5 block truncate text-xs text-faint">{caption}</span>
      </span>
      {children}
      <ChevronRight size={14} aria-hidden className="-ml-1 text-faint max-sm:hidden" />
    </Link>
  );
}
