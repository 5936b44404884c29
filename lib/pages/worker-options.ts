import { WORKER_KINDS } from "../plan/worker-choice";
import type { WorkerOption } from "../view/setup";
import { BACKENDS } from "../workers/backends";
import { isInstalled } from "../workers/installed";

export function workerOptions(): Promise<WorkerOption[]> {
  return Promise.all(
    WORKER_KINDS.map(async (kind) => ({
      kind,
      label: BACKENDS[kind].label,
      takesCommand: !BACKENDS[kind].install,
      example: BACKENDS[kind].example,
      installed: await isInstalled(kind),
    })),
  );
}
