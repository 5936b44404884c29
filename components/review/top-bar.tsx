import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "../ui/button";
import type { Chapter } from "./chapters";

interface TopBarProps {
  chapters: Chapter[];
  offline?: string;
  /** What must stay in view with the buttons. */
  below?: ReactNode;
  /** The buttons, the decision last. */
  children: ReactNode;
}

export function TopBar({ chapters, offline, below, children }: TopBarProps): ReactNode {
  return (
    <div className="sticky top-0 z-30 border-b bg-canvas/90 backdrop-blur">
      <div className="page flex min-h-12 flex-wrap items-center gap-x-2 gap-y-1 max-sm:pt-2 max-sm:*:last:grow">
        <nav
          aria-label="Parts of the review"
          className="-ml-2 flex min-w-0 flex-1 overflow-x-auto mask-r-from-[calc(100%-1.5rem)] pr-6 [scrollbar-width:none] max-sm:order-last max-sm:basis-full max-sm:py-1"
        >
          {chapters.map(({ id, title, count }) => (
            <a
              key={id}
              href={`#${id}`}
              className="rounded-md px-2 py-1.5 text-xs font-medium whitespace-nowrap text-faint -outline-offset-2 hover:bg-sunken hover:text-ink"
            >
              {title}
              {count !== undefined && (
                <span className="ml-1.5 rounded-full bg-line px-1.5 text-2xs text-muted tabular-nums">
                  {count}
                </span>
              )}
            </a>
          ))}
        </nav>
        {offline && (
          <a
            href={offline}
            download
            title="Download the offline file"
            aria-label="Download the offline file"
            className={buttonClass({ variant: "ghost", size: "icon" })}
          >
            <Download aria-hidden />
          </a>
        )}
        {children}
      </div>
      {below && <div className="page pb-3">{below}</div>}
    </div>
  );
}
