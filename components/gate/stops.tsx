import type { ReactNode } from "react";
import type { Stop } from "@/lib/view/gate/focus";
import { SegmentLink, SEGMENTS } from "./segments";

export function Stops({ stops }: { stops: Stop[] }): ReactNode {
  if (stops.length < 2) return null;
  return (
    <nav aria-label="Waves" className={`${SEGMENTS} mb-5`}>
      {stops.map(({ label, href, shown }) => (
        <SegmentLink key={label} href={href} aria-current={shown}>
          {label}
        </SegmentLink>
      ))}
    </nav>
  );
}
