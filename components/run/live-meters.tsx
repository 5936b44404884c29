"use client";

import type { ReactNode } from "react";
import type { MeterView } from "@/lib/view/meter";
import { Meters } from "./meters";
import { useLiveMeters, type Drawn } from "./pulses";

export function LiveMeters({ meters, ...drawn }: Drawn & { meters: MeterView[] }): ReactNode {
  return <Meters meters={useLiveMeters(drawn, meters)} />;
}
