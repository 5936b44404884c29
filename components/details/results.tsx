import type { ReactNode } from "react";
import type { CommandResult } from "@/lib/plan/work";
import { formatDuration } from "@/lib/view/format";
import { Badge } from "../ui/badge";
import { Code } from "../ui/code";
import { Disclosure } from "../ui/disclosure";
import { Mono } from "../ui/mono";
import { Part } from "./part";

export function Results({ commands }: { commands: CommandResult[] }): ReactNode {
  return (
    <Part title="Commands run">
      <div className="divide-y rounded-xl border">
        {commands.map(({ command, exit, ms, tail }, index) => (
          <Disclosure
            key={index}
            defaultOpen={exit !== 0}
            summary={
              <>
                <Mono className="min-w-0 flex-1 truncate">{command}</Mono>
                <span className="text-xs text-faint tabular-nums">{formatDuration(ms)}</span>
                <Badge tone={exit === 0 ? "ok" : "warn"}>exit {exit}</Badge>
              </>
            }
          >
            <Code wrap className="max-h-64">
              {tail.trim() || "It printed nothing."}
            </Code>
          </Disclosure>
        ))}
      </div>
    </Part>
  );
}
