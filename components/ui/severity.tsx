import type { ReactNode } from "react";
import type { Finding } from "@/lib/plan/finding";
import { GlyphIcon } from "./glyph";

export const SEVERITY_TEXT = { error: "text-danger", warning: "text-warn" };

export function SeverityIcon({ severity }: Pick<Finding, "severity">): ReactNode {
  const glyph = severity === "error" ? "cross" : "alert";
  return <GlyphIcon glyph={glyph} className={`mt-0.75 ${SEVERITY_TEXT[severity]}`} />;
}
