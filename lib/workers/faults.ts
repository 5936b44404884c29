import { failure, type Failure } from "./dispatch";
import type { Monitor } from "./monitor";

type Fault = Extract<Failure["cause"], "login" | "rate-limit" | "service">;

const SIGNS: [Fault, RegExp][] = [
  ["login", /\b40[13]\b|unauthori[sz]ed|unauthenticated|authenticat|api[ _]key|\blog(ged)? ?in\b/i],
  [
    "rate-limit",
    /\b429\b|rate.?limit|usage limit|quota|too many requests|resource.exhausted|credit balance/i,
  ],
  [
    "service",
    /\b5\d\d\b|overloaded|high demand|disconnected|connect|fetch failed|timed out|server.error/i,
  ],
];

const HEADLINES: Record<Fault, string> = {
  login: "The agent's login was refused. Log in with the agent itself, then resume.",
  "rate-limit": "The model's provider is limiting requests. Resume later, or with fewer workers.",
  service: "The model's provider is failing or cannot be reached. Resume later.",
};

/** A first refusal may only mean that a token has to be refreshed. */
const PATIENCE: Record<Fault, number> = { login: 2, "rate-limit": 5, service: 5 };
/** An agent that waits long between its tries gets fewer of them. */
const SLOW = { tries: 3, ms: 10_000 };

/** Only for an agent's own error messages: a model's words may mention any of these. */
export function faultIn(message: string): Fault | undefined {
  return SIGNS.find(([, sign]) => sign.test(message))?.[0];
}

export function explainError(message: string, fault = faultIn(message)): Failure {
  return fault
    ? failure(fault, `${HEADLINES[fault]} It said: ${message}`)
    : failure("task", message);
}

/** Gives up on requests that keep failing. Left alone, an agent retries for minutes or for ever. */
export class Retries {
  private inARow = 0;
  private since = 0;

  constructor(private readonly monitor: Monitor) {}

  failed(message: string): void {
    const fault = faultIn(message) ?? "service";
    this.monitor.emit({
      type: "notice",
      kind: fault === "rate-limit" ? fault : "retry",
      text: message,
    });
    if (++this.inARow === 1) this.since = Date.now();
    const slow = this.inARow >= SLOW.tries && Date.now() - this.since >= SLOW.ms;
    if (slow || this.inARow >= PATIENCE[fault]) this.monitor.end(explainError(message, fault));
  }

  succeeded(): void {
    this.inARow = 0;
  }
}
