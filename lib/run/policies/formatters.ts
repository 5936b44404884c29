import { CURRENT_REPO, type Check } from "../../plan/plan";
import type { Proposal } from "../proposal";

/** They rewrite files as a plan's fixing checks do, but trees need not pass them. */
export function formattersOf({ settings }: Proposal): Check[] {
  return (settings.fix ?? []).map((command, index) => ({
    id: `formatter-${index + 1}`,
    command,
    shell: true,
    repo: CURRENT_REPO,
    required: false,
    fix: true,
  }));
}
