import { failure, type Failure } from "./dispatch";
import { LONGEST_TIMER_MS, type Monitor } from "./monitor";

type Cause = Extract<Failure["cause"], "model" | "login" | "rate-limit" | "service">;

const SIGNS: [Cause, RegExp][] = [
  [
    "model",
    /model.?not.?found|unknown model|\bmodels?\b.{0,80}\b(not found|not supported|not exist)/i,
  ],
  ["rate-limit", /\b429\b|usage limit|credit balance/i],
  [
    "login",
    /\b40[13]\b|unauthori[sz]ed|authenticat|api[ _]key|\b(log(ged)?|sign) ?in\b|refresh token/i,
  ],
  ["rate-limit", /rate.?limit|quota|too many requests|resource.exhausted/i],
  [
    "service",
    /\b5\d\d\b|overloaded|high demand|disconnected|connect|fetch failed|timed out|server.error/i,
  ],
];

const HEADLINES: Record<Cause, string> = {
  model: "The provider has no such model for this login. Retry with another model.",
  login: "The agent's login is missing, expired or refused. Log in again, then resume.",
  "rate-limit": "The model's provider is limiting requests. Resume later, or with fewer workers.",
  service: "The model's provider is failing or cannot be reached. Resume later.",
};

/** A first refusal may only mean that a token has to be refreshed. */
const LOGIN_TRIES = 2;

export const SESSION_LOST = failure("task", "Its earlier session could not be continued.");

/** Only for an agent's own error messages: a model's words may mention any of these. */
export function faultIn(message: string): Cause | undefined {
  return SIGNS.find(([, sign]) => sign.test(message))?.[0];
}

export function explainError(message: string, fault = faultIn(message)): Failure {
  return fault
    ? failure(fault, `${HEADLINES[fault]} It said: ${message}`)
    : failure("task", message);
}

/** A usage limit whose end the agent has told, in seconds since 1970. */
export function usageLimit(message: string, resetSeconds: number): Failure {
  const reset = new Date(resetSeconds * 1000);
  if (Number.isNaN(reset.getTime())) return explainError(message, "rate-limit");
  const time = `${reset.toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const headline = `The model's provider is limiting requests: the usage limit resets at ${time}. Resume then.`;
  return { ...failure("rate-limit", `${headline} It said: ${message}`), resetsAt: reset.getTime() };
}

/**
 * Lets an agent ride out failing requests by its own rules. Some retry for ever, so failing for as
 * long as a stall may last ends it. So does a refused login, which waiting does not mend.
 */
export class Retries {
  private refusals = 0;
  private latest: Failure | undefined;
  private patience: NodeJS.Timeout | undefined;

  constructor(
    private readonly monitor: Monitor,
    private readonly stallMs: number,
  ) {}

  failed(message: string): void {
    const { monitor } = this;
    const fault = faultIn(message) ?? "service";
    monitor.emit({ type: "notice", kind: fault === "rate-limit" ? fault : "retry", text: message });
    this.latest = explainError(message, fault);
    if (fault === "login" && ++this.refusals >= LOGIN_TRIES) monitor.end(this.latest);
    this.patience ??= setTimeout(
      () => this.latest && monitor.end(this.latest),
      Math.min(this.stallMs, LONGEST_TIMER_MS),
    ).unref();
    // After the timer above, so that a wait between tries is not taken for a stall.
    monitor.signOfLife();
  }

  succeeded(): void {
    clearTimeout(this.patience);
    this.patience = undefined;
    this.refusals = 0;
  }
}
