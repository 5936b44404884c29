import type { ReactNode } from "react";
import { AmendEditor } from "./amend-editor";
import { Empty } from "@/components/ui/empty";
import { amendPage } from "@/lib/pages/revisions";
import { StrandedEdits } from "@/components/editor/stranded-edits";
import { runVersions } from "@/lib/pages/versions";
import { requestedRun, type RunProps } from "../requested-run";

export default async function Page({ params }: RunProps): Promise<ReactNode> {
  const run = await requestedRun((await params).id);
  const page = await amendPage(run);
  if (page) return <AmendEditor {...page} versions={await runVersions(run, page.preview.text)} />;
  return (
    <div className="page pt-6">
      <Empty title="This run cannot be amended now">
        {run.closed ? `It was ${run.closed}.` : "Wait for its next gate, or stop it first."}
      </Empty>
      <StrandedEdits name={run.id} />
    </div>
  );
}
