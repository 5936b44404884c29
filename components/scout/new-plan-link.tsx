import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { newPlanUrl } from "@/lib/view/urls";
import { ButtonLink } from "../ui/link";

export function NewPlanLink({ repo }: { repo: string }): ReactNode {
  return (
    <ButtonLink href={newPlanUrl(repo)} variant="primary" size="sm">
      <Plus aria-hidden />
      New plan
    </ButtonLink>
  );
}
