import * as z from "zod";
import { WORKER_KINDS, type WorkerKind } from "../plan/worker-choice";
import { suggestion, type Findings } from "./findings";
import type { Path } from "./source/source";

/** Any value passes, since plans that were written for other tools may use the key otherwise. */
export const workerSchema = z
  .unknown()
  .optional()
  .meta({ description: "Its own worker, in place of the run's.", enum: WORKER_KINDS });

/** The worker that the task at `path` names. */
export function readWorker(
  written: unknown,
  node: string,
  path: Path,
  findings: Findings,
): WorkerKind | undefined {
  const kind = WORKER_KINDS.find((known) => known === written);
  if (kind || !written) return kind;
  findings.warn(
    "WORKER-UNKNOWN",
    { node, path: [...path, "worker"] },
    `${node} names a worker that Wavegate does not have, so it gets the run's.`,
    `${typeof written === "string" ? suggestion(written, WORKER_KINDS) : ""}Use one of ${WORKER_KINDS.join(", ")}.`,
  );
  return undefined;
}
