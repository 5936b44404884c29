import { randomUUID } from "node:crypto";
import type { Monitor } from "../monitor";
import { countTokens, type ClaudeMessage, type ResponseTokens } from "./messages";

const ANSWER_WAIT_MS = 2_000;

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
  private readonly responses = new Map<string, ResponseTokens>();
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly monitor: Monitor,
    private readonly send: (message: object) => void,
  ) {}

  /** Resolves once the meters are current. */
  read(): Promise<void> {
    const request = this.usesKey
      ? { subtype: "get_usage", skip_behaviors: true }
      : { subtype: "get_session_cost" };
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
        this.monitor.setTotals(
          session
            ? { usd: session.total_cost_usd, tokens: countTokens(session.model_usage) }
            : { usd: leastCostIn(text), tokens: this.streamed },
        );
        return this.waiting.shift()?.();
      }
      case "result":
        return this.monitor.setTotals({
          usd: message.total_cost_usd,
          tokens: countTokens(message.modelUsage),
        });
    }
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
