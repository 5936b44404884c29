import type { ReactNode } from "react";
import type { MachineChecks as Checks } from "@/lib/pages/machine-checks";
import { Card } from "../ui/card";
import { MarkLabel } from "../ui/mark-label";
import { Mono } from "../ui/mono";

export function MachineChecks({ checks, home }: Checks): ReactNode {
  return (
    <Card>
      <ul className="divide-y">
        {checks.map(({ name, mark, detail, fix }, index) => (
          <li key={index} className="px-4 py-2.5">
            <div className="flex items-center justify-between gap-3">
              <span className="font-medium">{name}</span>
              <MarkLabel mark={mark} size="text" />
            </div>
            <p className="text-xs/5 wrap-anywhere text-faint">{detail}</p>
            {fix && (
              <Mono className="mt-1 block rounded bg-sunken px-2 py-1 select-all">{fix}</Mono>
            )}
          </li>
        ))}
        <li className="px-4 py-2.5 text-xs/5 text-faint">
          Runs are kept in <Mono>{home}</Mono>.
        </li>
      </ul>
    </Card>
  );
}
