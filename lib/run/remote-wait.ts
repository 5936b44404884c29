import { workerCommand } from "../settings/temporal";
import type { Run } from "./run";

/** What a running run's remote attempts are held up by, if anything. */
export function describeRemoteWait(run: Run): string | null {
  const { temporal } = run.proposal.settings;
  if (!temporal) return null;
  const phases = [...run.nodes.values()]
    .filter(({ state }) => state === "running")
    .map(({ attempts }) => attempts.at(-1)?.remote?.phase);

  const { address, queue } = temporal;
  if (phases.includes("unreachable")) {
    return `Temporal at ${address} cannot be reached. The run goes on when it is back.`;
  }
  if (phases.includes("queued")) return "Every remote worker is busy, so some nodes are queued.";
  if (!phases.includes("unclaimed")) return null;
  return (
    `No remote worker is listening on the queue ${queue}. Unless all are busy with other runs, ` +
    `start one in a clone:\n${workerCommand(temporal)}`
  );
}
