import { plainChecks, type Check } from "../../plan/plan";
import type { Proposal } from "../proposal";

/** They rewrite files as a plan's fixing checks do, but trees need not pass them. */
export function formattersOf({ settings }: Proposal): Check[] {
  const formatters = plainChecks(settings.fix ?? [], "formatter");
  return formatters.map((check) => ({ ...check, required: false, fix: true }));
}
