import type { Finding } from "../plan/finding";
import type { Plan } from "../plan/plan";

/** By command and not by id, since a numbered id can come to name another check. */
export function withOptionalChecks(plan: Plan, commands: string[] = []): Plan {
  const checks = plan.checks.map((check) =>
    commands.includes(check.command) ? { ...check, required: false } : check,
  );
  return { ...plan, checks };
}

export function unknownOptionalChecks(plan: Plan, commands: string[] = []): Finding[] {
  return commands
    .filter((command) => !plan.checks.some((check) => check.command === command))
    .map((command) => ({
      code: "OPTIONAL-UNKNOWN",
      severity: "warning",
      message: `"${command}" was made optional, but no check has that command.`,
      remedy: "Give the command exactly as the review lists it.",
    }));
}
