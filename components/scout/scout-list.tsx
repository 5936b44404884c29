import type { ReactNode } from "react";
import type { ScoutRow } from "@/lib/pages/scout-list";
import { formatAge } from "@/lib/view/format";
import { baseName } from "@/lib/view/node-names";
import { SCOUT_MARKS } from "@/lib/view/scout";
import { scoutUrl } from "@/lib/view/urls";
import { RowLink } from "../home/row-link";
import { MarkBadge } from "../ui/badge";
import { Card } from "../ui/card";

export function ScoutList({ scouts, now }: { scouts: ScoutRow[]; now: number }): ReactNode {
  return (
    <Card className="divide-y">
      {scouts.map(({ id, repoDir, request, revises, state, createdAt }) => (
        <RowLink
          key={id}
          href={scoutUrl(id)}
          title={request}
          caption={[
            baseName(repoDir),
            revises ? `changes to ${revises}` : "new plan",
            formatAge(now - createdAt),
          ].join(" · ")}
        >
          <MarkBadge mark={SCOUT_MARKS[state]} />
        </RowLink>
      ))}
    </Card>
  );
}
