import { randomUUID } from "node:crypto";
import type { Monitor } from "../monitor";
import { countTokens, type ClaudeMessage, type ModelUsage, type ResponseTokens } from "./messages";

const ANSWER_WAIT_MS = 2_000;
const GET_USAGE = { subtype: "get_usage", skip_behaviors: true };

/**
 * Meters Claude Code as it works: unasked, it gives its cost only in its result, which a stopped
 * worker never prints. `get_usage` is exact, but under a subscription each call also fetches an
 * endpoint whose limit the user's own sessions share. There the cost is read from the text of
 * `get_session_cost`, and tokens are counted from the stream, until the result gives both exactly.
 */
export class Spend {
  private usesKey = false;
  private streaming = "";
  private streamed = 0;
  /** Its totals for a continued session begin with what earlier attempts spent. */
  private earlier = { usd: 0, tokens: 0 };
  private onEarlier: ((isKnown: boolean) => void) | undefined;
  private readonly responses = new Map<string, ResponseTokens>();
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly monitor: Monitor,
    private readonly send: (message: object) => void,
  ) {}

  /** Before the first prompt of a continued session. This one reading has to be exact. */
  readEarlier(then: (isKnown: boolean) => void): void {
    this.onEarlier = then;
    this.send({ type: "control_request", request_id: randomUUID(), request: GET_USAGE });
  }

  /** Resolves once the meters are current. */
  read(): Promise<void> {
    const request = this.usesKey ? GET_USAGE : { subtype: "get_session_cost" };
    this.send({ type: "control_request", request_id: randomUUID(), request });
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      setTimeout(resolve, ANSWER_WAIT_MS).unref();
    });
  }

  receive(message: ClaudeMessage): void {
    switch (message.type) {
      case "system":
        if (message.subtype === "init") this.usesKey = message.apiKeySource !== "none";
        return;
      case "assistant":
        // A sub-agent's responses are not streamed, and show only here.
        return this.count(message.message.id, message.message.usage);
      case "stream_event": {
        const { event } = message;
        if (event.type === "message_stop") return void this.read();
        if (event.type === "message_delta") return this.count(this.streaming, event.usage);
        this.streaming = event.message.id;
        return this.count(this.streaming, event.message.usage);
      }
      case "control_response": {
        const { session, text = "" } = message.response.response ?? {};
        const { onEarlier } = this;
        this.onEarlier = undefined;
        if (onEarlier) {
          if (session)
            this.earlier = {
              usd: session.total_cost_usd,
              tokens: countTokens(session.model_usage),
            };
          return onEarlier(session !== undefined);
        }
        if (session) this.setExactly(session.total_cost_usd, session.model_usage);
        else {
          const usd = leastCostIn(text);
          this.monitor.setTotals({ usd: usd && usd - this.earlier.usd, tokens: this.streamed });
        }
        return this.waiting.shift()?.();
      }
      case "result":
        // One that comes before that reading is a refusal to continue, and nothing was spent.
        if (!this.onEarlier) this.setExactly(message.total_cost_usd, message.modelUsage);
    }
  }

  private setExactly(usd: number, usage: ModelUsage): void {
    const { earlier } = this;
    this.monitor.setTotals({ usd: usd - earlier.usd, tokens: countTokens(usage) - earlier.tokens });
  }

  private count(id: string, told: ResponseTokens): void {
    const known = this.responses.get(id) ?? { input: 0, output: 0 };
    const input = Math.max(known.input, told.input);
    const output = Math.max(known.output, told.output);
    this.responses.set(id, { input, output });
    this.streamed += input + output - known.input - known.output;
  }
}

/** The text is rounded and a meter never falls, so this is the least that it can stand for. */
function leastCostIn(text: string): number | undefined {
  const [, amount, decimals = ""] = /cost:\s*\$([\d,]+\.(\d+))/i.exec(text) ?? [];
  if (!amount) return undefined;
  return Math.max(0, Number(amount.replaceAll(",", "")) - 0.5 * 10 ** -decimals.length);
}
