import * as z from "zod";
import type { Usage } from "../plan/budget";
import { reportSchema } from "../plan/report";
import { findRefusal } from "../process/sandbox-refusal";
import type { WorkerExit, WorkerHooks } from "../workers/dispatch";
import { findMismatch } from "../workers/result";
import { runWorker } from "../workers/run-worker";
import { failed, FINISHED } from "./commands";
import { keepJournal } from "./live-journal";
import { confinementOf, scratchFolder, usersFolders, worktreeOf, type Site } from "./site";
import type { AttemptSpec } from "./spec";
import type { Ending } from "./tasks";
import type { Workspace } from "./workspace";

const REPORT_SCHEMA = z.toJSONSchema(reportSchema, { io: "input", target: "draft-7" });

/** Runs an attempt's worker in a workspace that is ready, and reads what it hands in. */
export async function dispatchWorker(
  spec: AttemptSpec,
  site: Site,
  workspace: Workspace,
  hooks: WorkerHooks,
): Promise<Ending & { usage: Usage }> {
  const journal = keepJournal(site, !spec.throwaway, hooks);
  const confinement = confinementOf(site, spec.readiness.sandbox);
  const exit = await runWorker(
    {
      ...spec,
      cwd: worktreeOf(site, spec.home).dir,
      trees: Object.fromEntries(spec.repos.map(({ name }) => [name, worktreeOf(site, name).dir])),
      resultSchema: spec.answer?.schema ?? REPORT_SCHEMA,
      env: { ...workspace.envIn(spec.home), ...spec.env },
      scratchDir: scratchFolder(site),
      keptFolders: [...usersFolders(site), site.home, site.slotDir],
      tag: site.tag,
      confinement,
      sandboxOff: spec.readiness.sandbox.level === "off",
      ownSandbox: spec.readiness.sandbox.own?.includes(spec.worker.kind),
      caches: spec.readiness.sandbox.caches,
      checkout: worktreeOf(site, spec.home).repo.dir,
      mask: workspace.mask,
    },
    journal.hooks,
  ).finally(journal.stop);
  const ending = spec.answer ? await readAnswer(exit, spec.answer) : readReport(exit);
  const { end } = ending;
  if (end.kind === "failed" && confinement) {
    const refusal = findRefusal(`${end.message}\n${ending.report?.notes ?? ""}`, confinement);
    if (refusal) ending.end = { ...end, message: `${end.message} ${refusal.explanation}` };
    if (refusal?.folder) ending.refusedFolder = refusal.folder;
  }
  return { ...ending, usage: exit.usage, ...(exit.session && { session: exit.session }) };
}

/** A worker that exits cleanly but reports unfinished work has not finished. */
function readReport({ end, result }: WorkerExit): Ending {
  if (result === undefined) return { end };
  const { data: report, error } = reportSchema.safeParse(result);
  if (end.kind !== "finished") return { end, report };
  if (!report) {
    const message = `Its report is not valid: ${z.prettifyError(error).replaceAll("\n", " ")}`;
    return { end: failed("result", message) };
  }
  if (report.status === "complete") return { end, report };
  const message = `It reports its work as ${report.status}. ${report.notes?.slice(0, 300) ?? ""}`;
  return { end: failed("task", message.trim()), report };
}

async function readAnswer(
  { end, result }: WorkerExit,
  { schema, facts, informative }: NonNullable<AttemptSpec["answer"]>,
): Promise<Ending> {
  if (informative && end.kind === "failed" && end.cause === "result") return { end: FINISHED };
  if (end.kind !== "finished") return { end };
  const mismatch = result === undefined && (await findMismatch(schema, {}));
  if (mismatch) return { end: failed("result", `It handed in no result. ${mismatch}`) };
  return { end, result: { ...(result as object | undefined), ...facts } };
}
