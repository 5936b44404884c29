import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { QueryProps } from "@/app/page-props";
import { DroppedCopy } from "@/components/editor/dropped-copy";
import { PlanChanges } from "@/components/editor/plan-changes";
import { PlanFileReview } from "./plan-file-review";
import { Heading } from "@/components/shell/heading";
import { Notice } from "@/components/shell/notice";
import { droppedPlans } from "@/lib/control/dropped";
import { explained } from "@/lib/pages/action-result";
import { planPage } from "@/lib/pages/plan-page";
import { fileChanges } from "@/lib/pages/revisions";
import { baseName } from "@/lib/view/node-names";

export async function generateMetadata({ searchParams }: QueryProps): Promise<Metadata> {
  return { title: baseName(String((await searchParams).file ?? "Plan")) };
}

export default async function Page({ searchParams }: QueryProps): Promise<ReactNode> {
  const { repo = "", file = "" } = await searchParams;
  const page = await explained(() => planPage(String(repo), String(file)));
  if ("error" in page) return <Notice title="This plan cannot be opened">{page.error}</Notice>;

  const { review, address } = page;
  const dropped = (await droppedPlans(address.repoDir)).find(({ file }) => file === address.file);
  return (
    <>
      <Heading
        title={review.plan?.title || baseName(review.file)}
        repo={baseName(address.repoDir)}
        file={review.file}
      />
      <PlanFileReview key={`${address.repoDir}/${address.file}`} {...page}>
        {dropped && <DroppedCopy repoDir={address.repoDir} file={dropped.file} />}
        <PlanChanges changes={await fileChanges(address.repoDir, address.file)} />
      </PlanFileReview>
    </>
  );
}
