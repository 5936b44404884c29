import * as z from "zod";
import { NO_USAGE, type Usage } from "../plan/budget";
import type { AttemptEnd, Outcome } from "../plan/outcome";
import { reportSchema, type Report } from "../plan/report";
import { failedRequired } from "../plan/work";
import { maskValue } from "../process/masking";
import type { WorkerEvent, WorkerExit } from "../workers/dispatch";
import { runWorker } from "../workers/run-worker";
import { concludeAttempt } from "./capture";
import { saveProgress, saveSpec } from "./journal";
import { confinementOf, scratchFolder, worktreeOf, type Site } from "./site";
import type { AttemptSpec } from "./spec";
import { openWorkspace } from "./workspace";

const JOURNAL_EVERY_MS = 2_000;
const REPORT_SCHEMA = z.toJSONSchema(reportSchema, { io: "input", target: "draft-7" });

export interface AttemptHooks {
  onEvent(event: WorkerEvent): void;
  signal: AbortSignal;
}

/** One attempt, from a bare slot to an audited commit under a ref. */
export async function runAttempt(
  spec: AttemptSpec,
  site: Site,
  hooks: AttemptHooks,
): Promise<Outcome> {
  saveSpec(site.recordDir, spec);
  const heads = Object.fromEntries(spec.repos.map(({ name, from }) => [name, from]));
  const workspace = await openWorkspace(site, heads, spec.readiness, hooks.signal);
  const unstarted = { usage: NO_USAGE, notes: [], commands: workspace.setup };

  if (hooks.signal.aborted) return { ...unstarted, end: { kind: "stopped" } };
  const [failed] = failedRequired(workspace.setup);
  if (failed) {
    const message = `The set-up "${failed.command}" exited with ${failed.exit}.`;
    return { ...unstarted, end: { kind: "failed", cause: "setup", message } };
  }
  if (spec.readiness.setup.length + spec.readiness.copy.length > 0) {
    await workspace.ignoreLeftovers();
  }

  const meter = startMeter(site);
  const exit = await runWorker(
    {
      ...spec,
      cwd: worktreeOf(site, spec.home).dir,
      trees: Object.fromEntries(spec.repos.map(({ name }) => [name, worktreeOf(site, name).dir])),
      resultSchema: REPORT_SCHEMA,
      env: workspace.env,
      scratchDir: scratchFolder(site),
      tag: site.tag,
      confinement: confinementOf(site, spec.readiness.sandbox),
      sandboxOff: spec.readiness.sandbox.level === "off",
      mask: workspace.mask,
    },
    {
      signal: hooks.signal,
      onEvent(event) {
        if (event.type === "usage") meter.record(event.usage);
        hooks.onEvent(event);
      },
    },
  ).finally(meter.stop);

  const ended = maskValue(readExit(exit), workspace.mask);
  const outcome = { ...unstarted, ...ended, usage: exit.usage };
  saveProgress(site.recordDir, { ready: true, usage: exit.usage, outcome });
  return concludeAttempt(site);
}

/** Keeps the journal's spend current, time included. */
function startMeter(site: Site): { record(usage: Usage): void; stop(): void } {
  const startedAt = Date.now();
  let usage = NO_USAGE;
  let queued: NodeJS.Immediate | undefined;
  const save = (): void =>
    saveProgress(site.recordDir, { ready: true, usage: { ...usage, ms: Date.now() - startedAt } });
  const timer = setInterval(save, JOURNAL_EVERY_MS);
  save();
  return {
    record(latest) {
      usage = latest;
      clearImmediate(queued);
      queued = setImmediate(save);
    },
    stop() {
      clearInterval(timer);
      clearImmediate(queued);
    },
  };
}

/** A worker that exits cleanly but reports unfinished work has not finished. */
function readExit({ end, result }: WorkerExit): { end: AttemptEnd; report?: Report } {
  if (result === undefined) return { end };
  const { data: report, error } = reportSchema.safeParse(result);
  if (end.kind !== "finished") return { end, report };
  if (!report) {
    const message = `Its report is not valid: ${z.prettifyError(error).replaceAll("\n", " ")}`;
    return { end: { kind: "failed", cause: "result", message } };
  }
  if (report.status === "complete") return { end, report };
  const message = `It reports its work as ${report.status}. ${report.notes?.slice(0, 300) ?? ""}`;
  return { end: { kind: "failed", cause: "task", message: message.trim() }, report };
}
