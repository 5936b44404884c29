import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { newPlanUrl } from "@/lib/view/scout";
import { buttonClass } from "../ui/button";

export function NewPlanLink({ repo }: { repo: string }): ReactNode {
  return (
    <Link
      href={newPlanUrl(repo)}
      prefetch={false}
      className={buttonClass({ variant: "primary", size: "sm" })}
    >
      <Plus aria-hidden />
      New plan
    </Link>
  );
}
