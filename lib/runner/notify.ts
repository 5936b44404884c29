import { runCommand } from "../process/run-command";
import { describeCause } from "../run/cause";
import { liveQuestions } from "../run/questions";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { processTag } from "../store/sites";
import { inert } from "../text/inert";

const NOTIFY_TIMEOUT_MS = 30_000;

/** One at a time, so that the person hears things in order, and the last outlives the others. */
let notices: Promise<unknown> = Promise.resolve();

/** Tells the person that a live worker waits for them. The run does not wait for the command. */
export function notifyOfQuestion(run: Run, id: string): void {
  const question = liveQuestions(run).find(({ node }) => node === id);
  if (question) notify(run, inert(`${id} asks: ${question.text}`)).catch(console.error);
}

/** A runner's last word. Resolves once every notice has been given. */
export function notifyAtRest(run: Run): Promise<unknown> {
  const { state, cause } = schedule(run);
  if (["running", "stopped", "ended", "rejected"].includes(state)) return notices;
  return notify(run, describeCause(run, cause, "terminal") ?? "");
}

function notify(run: Run, reason: string): Promise<unknown> {
  const { settings, repos } = run.proposal;
  const command = settings.notify;
  if (!command) return notices;
  const given = notices.then(() =>
    runCommand({
      command,
      shell: true,
      cwd: repos[0].dir,
      env: { WAVEGATE_RUN: run.id, WAVEGATE_STATE: schedule(run).state, WAVEGATE_REASON: reason },
      tag: `notify:${processTag(run)}`,
      confinement: null,
      timeoutMs: NOTIFY_TIMEOUT_MS,
    }),
  );
  notices = given.catch(() => undefined);
  return given;
}
