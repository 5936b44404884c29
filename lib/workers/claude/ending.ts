import { failure, type WorkerEnd } from "../dispatch";
import { explainError, faultIn, usageLimit } from "../faults";
import type { ProgramExit } from "../launch";
import type { ClaudeResult } from "./messages";

interface LastWords {
  result: ClaudeResult | undefined;
  lastError: string | undefined;
  limitResets: number | undefined;
}

export function endOf(
  session: LastWords,
  { code, lastWords }: ProgramExit,
  isContinued: boolean,
): WorkerEnd {
  const { result, lastError, limitResets } = session;
  if (!result) return explainError(`Claude Code exited with ${code}. ${lastWords}`.trim());
  if (result.subtype === "error_max_budget_usd") return { kind: "over-budget", ceiling: "usd" };
  // A failed request has the subtype "success" too.
  if (!result.is_error) return { kind: "finished" };

  const message = [result.result, ...result.errors].join(" ").trim() || result.subtype;
  if (result.terminal_reason === "api_error") {
    const fault = faultIn(`${result.api_error_status} ${lastError}`) ?? faultIn(message);
    if (fault === "rate-limit" && limitResets) return usageLimit(message, limitResets);
    // The provider will refuse this session's history each time that it is sent.
    if (!fault && isContinued && result.api_error_status === 400) return failure("task", message);
    return explainError(message, fault ?? "service");
  }
  return failure(result.subtype.includes("structured_output") ? "result" : "task", message);
}
