"use client";

import { Download } from "lucide-react";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { offlineUrl, runUrl, type RunTab } from "@/lib/view/urls";
import { buttonClass } from "../ui/button";
import { Link } from "../ui/link";
import { TAB_CLASS } from "../ui/tabs";

const TABS: { label: string; tab?: RunTab }[] = [
  { label: "Graph" },
  { label: "Review", tab: "gate" },
  { label: "Timeline", tab: "timeline" },
  { label: "Plan", tab: "plan" },
];

/** Before approval there is no work to review, and the first tab is the plan. */
const UNAPPROVED_TABS: typeof TABS = [{ label: "Plan" }, { label: "Timeline", tab: "timeline" }];

interface RunTabsProps {
  run: string;
  started: boolean;
  wantsReview: boolean;
}

export function RunTabs({ run, started, wantsReview }: RunTabsProps): ReactNode {
  const current = useSelectedLayoutSegment() ?? undefined;
  const tabs = [...(started ? TABS : UNAPPROVED_TABS)];
  if (current === "amend") tabs.push({ label: started ? "Amend" : "Edit", tab: current });
  return (
    <>
      <nav aria-label="Run" className="mr-auto flex gap-5">
        {tabs.map(({ label, tab }) => (
          <Link
            key={label}
            href={runUrl(run, tab)}
            aria-current={tab === current ? "page" : undefined}
            className={TAB_CLASS}
          >
            {label}
            {tab === "gate" && wantsReview && (
              <span
                role="img"
                aria-label="needs you"
                className="size-1.5 rounded-full bg-accent ring-3 ring-accent/20"
              />
            )}
          </Link>
        ))}
      </nav>
      <a
        href={offlineUrl({ run })}
        download
        title="Download the offline file"
        aria-label="Download the offline file"
        className={buttonClass({ variant: "ghost", size: "sm" })}
      >
        <Download aria-hidden />
        <span className="max-sm:hidden">Offline file</span>
      </a>
    </>
  );
}
