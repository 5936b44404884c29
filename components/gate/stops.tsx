import Link from "next/link";
import type { ReactNode } from "react";
import type { Stop } from "@/lib/view/gate/focus";
import { SEGMENT, SEGMENTS } from "./segments";

export function Stops({ stops }: { stops: Stop[] }): ReactNode {
  if (stops.length < 2) return null;
  return (
    <nav aria-label="Waves" className={`${SEGMENTS} mb-5`}>
      {stops.map(({ label, href, shown }) => (
        <Link
          key={label}
          href={href}
          prefetch={false}
          scroll={false}
          aria-current={shown}
          className={SEGMENT}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
