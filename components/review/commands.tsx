import type { ReactNode } from "react";
import type { Plan } from "@/lib/plan/plan";
import type { Settings } from "@/lib/settings/settings";
import { commandsOf } from "@/lib/view/commands";
import { Card } from "../ui/card";
import { Empty } from "../ui/empty";
import { Mono } from "../ui/mono";

export function Commands({ plan, settings }: { plan: Plan; settings?: Settings }): ReactNode {
  const commands = commandsOf(plan, settings);
  if (commands.length === 0) return <Empty title="No command is declared" />;
  return (
    <Card>
      <ul className="divide-y">
        {commands.map(({ purpose, command, remarks }, index) => (
          <li key={index} className="flex flex-wrap items-baseline gap-x-3 px-4 py-2.5">
            <span className="w-20 shrink-0 text-faint">{purpose}</span>
            <Mono className="min-w-0 flex-1 basis-52 whitespace-pre-wrap">{command}</Mono>
            <span className="max-w-lg text-xs wrap-anywhere text-faint">{remarks.join(" · ")}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
