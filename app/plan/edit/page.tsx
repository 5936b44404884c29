import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { QueryProps } from "@/app/page-props";
import { FileEditor } from "./file-editor";
import { Heading } from "@/components/shell/heading";
import { Notice } from "@/components/shell/notice";
import { openPlan } from "@/lib/control/edit";
import { explained } from "@/lib/pages/action-result";
import { StrandedEdits } from "@/components/editor/stranded-edits";
import { Follow } from "@/components/shell/follow";
import { planStamp } from "@/lib/pages/plan-page";
import { fileVersions } from "@/lib/pages/versions";
import { editUrl, stampUrl } from "@/lib/view/urls";
import { fileLabel } from "@/lib/pages/reviews";
import { baseName } from "@/lib/view/node-names";

export const metadata: Metadata = { title: "Edit the plan" };

export default async function Page({ searchParams }: QueryProps): Promise<ReactNode> {
  const query = await searchParams;
  const [repoDir, file] = [String(query.repo ?? ""), String(query.file ?? "")];
  const name = editUrl(repoDir, file);
  const stamp = await planStamp(repoDir, file);
  const page = await explained(() => openPlan({ repoDir, file }));
  if ("error" in page) {
    return (
      <>
        <Follow url={stampUrl({ repo: repoDir, file })} stamp={stamp} />
        <Notice title="This plan cannot be edited">{page.error}</Notice>
        <StrandedEdits name={name} />
      </>
    );
  }
  const versions = await fileVersions(repoDir, file, page.preview.text);

  const { opened } = page;
  const label = opened.file.startsWith("/") ? fileLabel(opened.repoDir, opened.file) : opened.file;
  return (
    <>
      <Heading title="Edit the plan" repo={baseName(opened.repoDir)} file={label} />
      <Follow url={stampUrl({ repo: repoDir, file })} stamp={stamp} />
      <FileEditor key={name} {...page} versions={versions} />
    </>
  );
}
