import type { WorkerKind } from "../plan/worker-choice";
import { acp } from "./acp/backend";
import type { Backend } from "./backend";
import { claude } from "./claude/backend";
import { codex } from "./codex/backend";
import { command } from "./command/backend";

export const BACKENDS: Record<WorkerKind, Backend> = { claude, codex, acp, command };
