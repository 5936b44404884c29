"use client";

import type { ReactNode } from "react";
import type { MeterView } from "@/lib/view/meter";
import { useLiveMeters, type Drawn } from "./live-updates";
import { Meters } from "./meters";

export function LiveMeters({ meters, ...drawn }: Drawn & { meters: MeterView[] }): ReactNode {
  return <Meters meters={useLiveMeters(drawn, meters)} />;
}
