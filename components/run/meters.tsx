import type { ReactNode } from "react";
import type { MeterView } from "@/lib/view/meter";
import { Card } from "../ui/card";
import { Meter } from "../ui/meter";

export function Meters({ meters }: { meters: MeterView[] }): ReactNode {
  return (
    <Card
      role="group"
      aria-label="Budget"
      className="grid grid-cols-2 gap-x-6 gap-y-3 px-4 py-3 @lg:grid-cols-3 @4xl:auto-cols-fr @4xl:grid-flow-col @4xl:grid-cols-none"
    >
      {meters.map((meter) => (
        <Meter key={meter.label} {...meter} />
      ))}
    </Card>
  );
}
