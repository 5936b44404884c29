// The runner's side of Temporal. An attempt is one standalone activity that is never retried:
// the run's log is the workflow, and only its scheduler may pay for another try.
import type { ActivityExecutionDescription, Client } from "@temporalio/client";
import type { AttemptSpec } from "../attempt/spec";
import { NO_USAGE } from "../plan/budget";
import type { Temporal } from "../settings/temporal";
import { connectionOptions } from "./credentials";
import { describeMissingPackages } from "./packages";
import {
  ACTIVITY,
  activityId,
  progressSchema,
  receiptSchema,
  VERSION,
  type Progress,
  type Receipt,
  type Ticket,
} from "./protocol";

const CALL_TIMEOUT_MS = 10_000;
const HOUR_MS = 60 * 60_000;
/** gRPC's CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED and UNAVAILABLE. */
const PASSING_CODES = [1, 4, 8, 14];

/** What Temporal knows of an attempt. */
export interface Sighting {
  /** `lost` covers a worker that fell silent, and an activity that the server has forgotten. */
  state: "queued" | "working" | "ended" | "lost";
  machine?: string;
  progress?: Progress;
  receipt?: Receipt;
}

function causeOf(error: unknown): { code?: number; details?: string; message?: string } {
  return error instanceof Error ? (error.cause ?? error) : {};
}

export function isOutage(error: unknown): boolean {
  return PASSING_CODES.includes(causeOf(error).code ?? 0);
}

export function describeFailure({ address }: Temporal, error: unknown): string {
  const { details, message = "" } = causeOf(error);
  return `Temporal at ${address} cannot be used: ${(details || message).replace(/[.\s]*$/, ".")}`;
}

export class Queue {
  private constructor(
    private readonly client: Client,
    readonly temporal: Temporal,
  ) {}

  static async connect(temporal: Temporal): Promise<Queue> {
    const missing = describeMissingPackages("runner");
    if (missing) throw new Error(missing);
    const { Client, Connection } = await import(/* turbopackIgnore: true */ "@temporalio/client");
    try {
      const connection = await Connection.connect({
        ...connectionOptions(temporal),
        connectTimeout: CALL_TIMEOUT_MS,
        // Callers retry by themselves, so that they can say so and can be stopped.
        interceptors: [],
        channelArgs: { "grpc.max_reconnect_backoff_ms": 2_000 },
      });
      const { namespace } = temporal;
      const queue = new Queue(new Client({ connection, namespace }), temporal);
      await queue.call(() => connection.workflowService.describeNamespace({ namespace }));
      return queue;
    } catch (cause) {
      throw new Error(`${describeFailure(temporal, cause)} Put that right, then resume.`, {
        cause,
      });
    }
  }

  /** Sending a ticket twice starts it once. */
  async send(ticket: Ticket, { limits, readiness }: AttemptSpec): Promise<void> {
    const options = {
      id: activityId(ticket),
      taskQueue: this.temporal.queue,
      args: [ticket, VERSION],
      retry: { maximumAttempts: 1 },
      heartbeatTimeout: Math.ceil(this.temporal.heartbeatSeconds * 1000),
      // Only a backstop: the worker itself ends the agent and each command on time.
      startToCloseTimeout:
        Math.ceil(limits.ms) +
        ((readiness.install?.length ?? 0) + readiness.setup.length + 24) * HOUR_MS,
      idReusePolicy: "REJECT_DUPLICATE",
    } as const;
    await this.call(() => this.client.activity.start(ACTIVITY, options)).catch((error: Error) => {
      if (error.name !== "ActivityExecutionAlreadyStartedError") throw error;
    });
  }

  async look(ticket: Ticket): Promise<Sighting> {
    const handle = this.client.activity.getHandle(activityId(ticket));
    const wanted = { includeHeartbeatDetails: true, includeOutcome: true };
    return this.call(() => handle.describe(wanted)).then(readSighting, (error: Error) => {
      if (error.name !== "ActivityNotFoundError") throw error;
      return { state: "lost" };
    });
  }

  /** False if it was not heard, which includes an attempt that has just ended. */
  cancel(ticket: Ticket): Promise<boolean> {
    const handle = this.client.activity.getHandle(activityId(ticket));
    return this.call(() => handle.cancel("The run no longer wants it.")).then(
      () => true,
      () => false,
    );
  }

  /** Settles when the attempt ends or the server goes away. Only `look` tells which. */
  async untilChanged(ticket: Ticket): Promise<void> {
    const handle = this.client.activity.getHandle(activityId(ticket));
    await handle.result().catch(() => undefined);
  }

  private call<T>(request: () => Promise<T>): Promise<T> {
    return this.client.withDeadline(Date.now() + CALL_TIMEOUT_MS, request);
  }
}

async function readSighting(activity: ActivityExecutionDescription): Promise<Sighting> {
  const { status, runState, lastWorkerIdentity } = activity;
  const progress = progressSchema.safeParse(await activity.getHeartbeatDetails()).data;
  const seen = { machine: lastWorkerIdentity || undefined, progress };
  if (status === "RUNNING" || status === "PAUSED") {
    return { ...seen, state: runState === "SCHEDULED" ? "queued" : "working" };
  }
  if (status === "TIMED_OUT") return { ...seen, state: "lost" };
  if (status === "CANCELED") return { ...seen, state: "ended" };

  const usage = progress?.usage ?? NO_USAGE;
  const problem = (await activity.getOutcomeFailure())?.message ?? "Its answer is unreadable.";
  const receipt = receiptSchema.safeParse(await activity.getResult()).data ?? { usage, problem };
  return { ...seen, state: "ended", receipt };
}
