import { notFound } from "next/navigation";
import { cache } from "react";
import type { Run } from "@/lib/run/run";
import { findRun } from "@/lib/pages/runs";

export interface RunProps {
  params: Promise<{ id: string }>;
}

/** Read once for each request, so that the title, the header and the page agree. */
export const requestedRun = cache(
  async (id: string): Promise<Run> => (await findRun(id)) ?? notFound(),
);
