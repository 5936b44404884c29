// The worker's side of Temporal.
import type { Temporal } from "../settings/temporal";
import { API_KEY_VARIABLE, connectionOptions } from "./credentials";
import { doJob, type Machine } from "./do-job";
import { ProgressMeter } from "./progress";
import { ACTIVITY, type Receipt, type Ticket } from "./protocol";

/** Heartbeats carry spend one way and a stop the other, so they are far more frequent than needed. */
const HEARTBEAT_MS = 400;

/** Connects, and returns what serves jobs until this process is told to end. */
export async function connectWorker(
  machine: Machine,
  temporal: Temporal,
  slots: number,
): Promise<() => Promise<void>> {
  const { DefaultLogger, NativeConnection, Runtime, Worker } = await import("@temporalio/worker");
  const { Context } = await import("@temporalio/activity");
  Runtime.install({
    logger: new DefaultLogger("ERROR"),
    shutdownSignals: ["SIGINT", "SIGTERM", "SIGHUP"],
  });
  const connection = await NativeConnection.connect(connectionOptions(temporal));
  // Agents inherit this environment, and have no use for the key.
  delete process.env[API_KEY_VARIABLE];

  async function attempt(ticket: Ticket, version: string): Promise<Receipt> {
    const context = Context.current();
    const meter = new ProgressMeter();
    const update = setInterval(() => context.heartbeat(meter.read()), HEARTBEAT_MS);
    const hooks = { meter, signal: context.cancellationSignal };
    return doJob(machine, ticket, version, hooks).finally(() => clearInterval(update));
  }

  const worker = await Worker.create({
    connection,
    namespace: temporal.namespace,
    taskQueue: temporal.queue,
    identity: machine.name,
    activities: { [ACTIVITY]: attempt },
    maxConcurrentActivityTaskExecutions: slots,
    maxHeartbeatThrottleInterval: HEARTBEAT_MS,
  });
  return () => worker.run().finally(() => connection.close());
}
