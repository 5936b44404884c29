import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { QueryProps } from "@/app/page-props";
import { RequestForm } from "@/components/scout/request-form";
import { ScoutList } from "@/components/scout/scout-list";
import { Notice } from "@/components/shell/notice";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { explained } from "@/lib/pages/action-result";
import { listOfRun, newPlanPage } from "@/lib/pages/scout-list";
import { baseName } from "@/lib/view/node-names";

export const metadata: Metadata = { title: "New plan" };

export default async function Page({ searchParams }: QueryProps): Promise<ReactNode> {
  const { repo = "", again = "", from = "", run } = await searchParams;
  const list = run && (await explained(() => listOfRun(String(run))));
  if (list && "url" in list) redirect(list.url);
  if (!repo) redirect("/");
  const page = await explained(() => newPlanPage(String(repo), String(again), String(from)));
  if ("error" in page) return <Notice title="The scout cannot start">{page.error}</Notice>;

  const { subject, form, revises, earlier, now } = page;
  return (
    <div className="page max-w-3xl! space-y-10 pt-10 pb-20 sm:pt-16">
      <div>
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">
          {revises
            ? `Request changes to ${revises}`
            : from
              ? "Make it parallel"
              : `New plan for ${baseName(String(repo))}`}
        </h1>
        <p className="mt-1.5 mb-5 text-muted">
          {revises
            ? "The scout revises the plan as it is now. You can undo what it changes."
            : from
              ? "The scout reads the code and shares the list's open tasks out among agents, each task to exactly one. You review that plan before anything is built, and its run still ticks the list."
              : "The scout reads the code, judges whether the work suits several agents, and writes a plan. Nothing is built until you approve that plan."}
        </p>
        <Card className="p-4">
          <RequestForm
            key={String(again)}
            subject={subject}
            form={form}
            offersCritic={!revises || form.earlier?.critic}
          />
        </Card>
      </div>
      {earlier.length > 0 && (
        <Section title="Earlier requests">
          <ScoutList scouts={earlier} now={now} />
        </Section>
      )}
    </div>
  );
}
