import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { ScoutReport } from "@/components/scout/scout-report";
import { Heading } from "@/components/shell/heading";
import { MarkBadge } from "@/components/ui/badge";
import { scoutPage, type ScoutPage } from "@/lib/pages/scout-page";
import { baseName } from "@/lib/view/node-names";
import { SCOUT_MARKS } from "@/lib/view/scout";

interface Props {
  params: Promise<{ id: string }>;
}

const requestedScout = cache(async (id: string) => (await scoutPage(id)) ?? notFound());

function titleOf({ title, revision }: ScoutPage): string {
  return title || (revision ? "Requested changes" : "New plan");
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const page = await requestedScout((await params).id);
  return { title: `${SCOUT_MARKS[page.state].label} · ${titleOf(page)}` };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const page = await requestedScout((await params).id);
  return (
    <>
      <Heading
        title={titleOf(page)}
        repo={baseName(page.repoDir)}
        file={page.label ?? ""}
        badge={<MarkBadge mark={SCOUT_MARKS[page.state]} data-scout-state={page.state} />}
      />
      <ScoutReport page={page} />
    </>
  );
}
