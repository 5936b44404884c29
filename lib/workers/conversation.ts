import { clip } from "../process/lines";
import { failure, type Dispatch, type WorkerHooks, type WorkerMessage } from "./dispatch";
import { LONGEST_TIMER_MS, type Monitor } from "./monitor";

const MAX_QUESTION = 8_000;

export const NOBODY_TO_ASK =
  "Nobody can be asked during this run. Decide for yourself, and say in your report what you assumed.";

/** A message on its way. The back end calls `delivered` once the worker has it. */
export interface Delivery {
  text: string;
  delivered(): void;
}

/** What passes between a person and one running worker. */
export class Conversation {
  /** What the worker has asked, and nobody has answered. */
  question: string | undefined;
  /** What a later attempt needs to continue the agent's session. */
  session: string | undefined;

  private readonly unsent: Delivery[] = [];
  private readonly stopListening: (() => void) | undefined;
  private onMessage: (() => void) | undefined;
  private readonly askers: ((answer: Delivery | null) => void)[] = [];
  private patience: NodeJS.Timeout | undefined;

  constructor(
    private readonly dispatch: Pick<Dispatch, "askMs" | "mask">,
    private readonly hooks: WorkerHooks,
    private readonly monitor: Monitor,
  ) {
    monitor.signal.addEventListener("abort", () => this.endWait(null));
    this.stopListening = hooks.listen?.((message) => this.receive(message));
  }

  /** Calls `listener` whenever there is something to `take`. */
  whenMessaged(listener: () => void): void {
    this.onMessage = listener;
    if (this.unsent.length > 0) listener();
  }

  /** The messages that the back end has yet to pass on, oldest first. */
  take(): Delivery[] {
    return this.monitor.verdict ? [] : this.unsent.splice(0);
  }

  /**
   * Resolves with the next message, or with `null` if the worker ends first. Questions that are
   * asked together share one wait and one answer, so that asking again buys no time.
   */
  ask(asked: string): Promise<Delivery | null> {
    const { dispatch, monitor } = this;
    const { askMs = 0 } = dispatch;
    const text = clip(dispatch.mask(asked), MAX_QUESTION);
    if (monitor.verdict) return Promise.resolve(null);
    if (askMs <= 0) {
      monitor.emit({ type: "notice", kind: "info", text: `It asked, but may not wait: ${text}` });
      return Promise.resolve({ text: NOBODY_TO_ASK, delivered: () => undefined });
    }

    const answer = new Promise<Delivery | null>((resolve) => this.askers.push(resolve));
    this.patience ??= setTimeout(
      () => monitor.end(failure("task", `Nobody answered its question in time: ${this.question}`)),
      Math.min(askMs, LONGEST_TIMER_MS),
    );
    monitor.pause();
    const all = clip(this.question ? `${this.question}\n\n${text}` : text, MAX_QUESTION);
    if (all !== this.question) this.hooks.onQuestion?.((this.question = all));
    return answer;
  }

  keepSession(session: string): void {
    if (session !== this.session) this.hooks.onSession?.((this.session = session));
  }

  close(): void {
    this.stopListening?.();
    this.onMessage = undefined;
    this.endWait(null);
  }

  private receive({ id, text }: WorkerMessage): void {
    let isDelivered = false;
    const delivered = (): void => {
      if (!isDelivered) this.hooks.onDelivered?.(id);
      isDelivered = true;
    };
    if (this.askers.length > 0) {
      this.question = undefined;
      this.hooks.onAnswered?.(id);
      return this.endWait({ text, delivered });
    }
    this.unsent.push({ text, delivered });
    this.onMessage?.();
  }

  private endWait(answer: Delivery | null): void {
    clearTimeout(this.patience);
    this.patience = undefined;
    this.monitor.unpause();
    for (const resolve of this.askers.splice(0)) resolve(answer);
  }
}
