import { clip } from "../process/lines";
import { continuingPrompt, readSession, writeSession, type AgentSession } from "./agent-session";
import { failure, type Dispatch, type WorkerHooks, type WorkerMessage } from "./dispatch";
import { LONGEST_TIMER_MS, type Monitor } from "./monitor";

const MAX_QUESTION = 8_000;

export const NOBODY_TO_ASK =
  "Nobody can be asked during this run. Decide for yourself, and say in your report what you assumed.";

/** A message on its way. The back end calls `delivered` once the worker has it. */
export interface Delivery {
  text: string;
  delivered(): void;
  /** Wavegate says this, and no person. */
  isNotice?: boolean;
}

/** Says who speaks, which also keeps an agent from taking a leading slash for a command. */
export function asMessage(message: Delivery): Delivery {
  if (message.isNotice) return message;
  return { ...message, text: `A message from the person who runs this:\n\n${message.text}` };
}

export function withChoices(question: string, choices: string[]): string {
  return [question, ...choices.map((choice) => `- ${choice}`)].join("\n");
}

/** What passes between a person and one running worker. */
export class Conversation {
  /** What the worker has asked, and nobody has answered. */
  question: string | undefined;
  /** What a later attempt needs to continue the agent's session. */
  session: string | undefined;

  /** The session that this attempt is to continue. */
  earlier: AgentSession | undefined;
  /** Whether the agent has taken up a prompt in this attempt. */
  hasBegun = false;

  private readonly messages: Delivery[] = [];
  private taken = 0;
  private readonly stopListening: (() => void) | undefined;
  private onMessage: (() => void) | undefined;
  private readonly askers: ((answer: Delivery | null) => void)[] = [];
  private patience: NodeJS.Timeout | undefined;

  constructor(
    private readonly dispatch: Dispatch,
    private readonly hooks: WorkerHooks,
    private readonly monitor: Monitor,
  ) {
    this.earlier = readSession(dispatch);
    this.session = this.earlier && dispatch.resume?.session;
    monitor.signal.addEventListener("abort", () => this.endWait(null));
    this.stopListening = hooks.listen?.((message) => this.receive(message));
  }

  /** An agent's first prompt. */
  get opening(): string {
    return this.earlier ? continuingPrompt(this.dispatch) : this.dispatch.brief;
  }

  get hasMessages(): boolean {
    return this.taken < this.messages.length && !this.monitor.verdict;
  }

  /** Calls `listener` whenever there is something to `take`. */
  whenMessaged(listener: () => void): void {
    this.onMessage = listener;
    if (this.hasMessages) listener();
  }

  /** The messages that the back end has yet to pass on, oldest first. */
  take(): Delivery[] {
    const waiting = this.hasMessages ? this.messages.slice(this.taken) : [];
    this.taken += waiting.length;
    return waiting;
  }

  /** Tells the worker something of Wavegate's own, as a message would reach it. */
  notify(text: string): void {
    this.post({ text, delivered: () => undefined, isNotice: true });
  }

  /** Gives the earlier session up. What was sent to it is sent again. */
  startAfresh(): void {
    this.earlier = undefined;
    this.onMessage = undefined;
    this.taken = 0;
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
    this.question = all;
    this.hooks.onQuestion?.(all);
    return answer;
  }

  /** Only once the session holds its prompt: one that lacks the brief is of no use later. */
  keepSession(begun: AgentSession): void {
    const session = writeSession(this.dispatch, begun);
    this.hasBegun = true;
    if (session === this.session) return;
    this.session = session;
    this.hooks.onSession?.(session);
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
    this.post({ text, delivered });
  }

  private post(message: Delivery): void {
    this.messages.push(message);
    this.onMessage?.();
  }

  private endWait(answer: Delivery | null): void {
    clearTimeout(this.patience);
    this.patience = undefined;
    this.monitor.unpause();
    for (const resolve of this.askers.splice(0)) resolve(answer);
  }
}
