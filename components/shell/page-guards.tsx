"use client";

import { usePathname } from "next/navigation";
import { useEffect, type ReactNode } from "react";
import { Refusals } from "../ui/refusals";

export function PageGuards({ children }: { children: ReactNode }): ReactNode {
  useEffect(() => {
    // A decision draws the page again, and may put Stop where Continue was. The second half of a
    // double click was aimed at the first button.
    let first = "";
    const guard = (event: MouseEvent): void => {
      const label = (event.target as Element).closest?.("button, a")?.textContent ?? "";
      if (event.detail <= 1) first = label;
      else if (label !== first) {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    window.addEventListener("click", guard, true);
    return () => window.removeEventListener("click", guard, true);
  }, []);
  return <Refusals place={usePathname()}>{children}</Refusals>;
}
