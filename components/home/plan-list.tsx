import type { ReactNode } from "react";
import type { PlanRow } from "@/lib/pages/home-page";
import { baseName } from "@/lib/view/node-names";
import { planUrl } from "@/lib/view/urls";
import { MarkBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Empty } from "../ui/empty";
import { RowLink } from "./row-link";

export function PlanList({ repo, plans }: { repo: string; plans: PlanRow[] }): ReactNode {
  if (plans.length === 0) {
    return (
      <Empty title="No plan yet">
        Choose New plan to have the scout write one. Or save a sprint contract, an IMPL document or
        a design in this repository, or drop one onto this page.
      </Empty>
    );
  }
  return (
    <Card className="divide-y">
      {plans.map(({ file, title, caption, validity }) => (
        <RowLink
          key={file}
          href={planUrl(repo, file)}
          title={title}
          caption={`${file.startsWith("/") ? `Dropped copy of ${baseName(file)}` : file} · ${caption}`}
        >
          <MarkBadge mark={validity} />
        </RowLink>
      ))}
    </Card>
  );
}
