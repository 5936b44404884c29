import type { ReactNode } from "react";
import type { Term } from "@/lib/view/terms";
import { Card } from "../ui/card";
import { Fact, Facts } from "../ui/facts";
import { MarkLabel } from "../ui/mark-label";
import { Mono } from "../ui/mono";

export function Terms({ groups }: { groups: Term[][] }): ReactNode {
  return (
    <div className="grid gap-3 @4xl:grid-cols-2">
      {groups.map((terms, group) => (
        <Card key={group} className="p-4">
          <Facts>
            {terms.map(({ label, mark, text, mono, note }, index) => (
              <Fact key={index} label={label}>
                {mark && <MarkLabel mark={mark} size="text" />}
                {mono ? <Mono>{text}</Mono> : text}
                {note && <span className="block text-muted">{note}</span>}
              </Fact>
            ))}
          </Facts>
        </Card>
      ))}
    </div>
  );
}
