import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { GatePage } from "@/components/gate/gate-page";
import { loadGate } from "@/lib/pages/gate";

interface PageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ wave?: string; changes?: string }>;
}

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const [{ id }, { wave, changes }] = await Promise.all([params, searchParams]);
  const gate = await loadGate(id, {
    wave: wave ? Number(wave) : undefined,
    since: changes === "since",
  });
  if (!gate) notFound();
  return <GatePage gate={gate} />;
}
