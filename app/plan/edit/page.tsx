import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FileEditor } from "./file-editor";
import { Heading } from "@/components/shell/heading";
import { Notice } from "@/components/shell/notice";
import { openPlan } from "@/lib/control/edit";
import { explained } from "@/lib/pages/action-result";
import { fileLabel } from "@/lib/pages/reviews";
import { baseName } from "@/lib/view/node-names";

interface Props {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export const metadata: Metadata = { title: "Edit the plan" };

export default async function Page({ searchParams }: Props): Promise<ReactNode> {
  const { repo = "", file = "" } = await searchParams;
  const page = await explained(() => openPlan({ repoDir: String(repo), file: String(file) }));
  if ("error" in page) return <Notice title="This plan cannot be edited">{page.error}</Notice>;

  const { opened } = page;
  const label = opened.file.startsWith("/") ? fileLabel(opened.repoDir, opened.file) : opened.file;
  return (
    <>
      <Heading title="Edit the plan" repo={baseName(opened.repoDir)} file={label} />
      <FileEditor key={JSON.stringify(opened)} {...page} />
    </>
  );
}
