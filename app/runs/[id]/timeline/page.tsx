import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { TimelinePage } from "@/components/timeline/timeline-page";
import { loadTimeline } from "@/lib/pages/gate-timeline";

interface PageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ node?: string; attempt?: string }>;
}

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const [{ id }, { node, attempt }] = await Promise.all([params, searchParams]);
  const timeline = await loadTimeline(id, { node, attempt: Number(attempt) });
  if (!timeline) notFound();
  return <TimelinePage timeline={timeline} />;
}
