// Prepares one run's workspace, and serves its preview. It is a process of its own, so that closing
// the dashboard or the terminal cuts neither short, and so that both get the user's environment.
import { appendFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { fillWorkspace } from "../attempt/fill-workspace";
import { confinementOf, worktreeOf } from "../attempt/site";
import { readFilled } from "../git/filled";
import { readRecord } from "../git/worktree";
import { CURRENT_REPO } from "../plan/plan";
import { UserError } from "../plan/user-error";
import { clip, readLines } from "../process/lines";
import { createMask, findEnvFiles } from "../process/masking";
import { supervise } from "../process/supervise";
import { workspaceHeads } from "../run/additions/addition";
import { gateName } from "../run/additions/workspace";
import type { Run } from "../run/run";
import { previewLogFile, readKeeper, writeKeeper, type Keeper } from "../store/keeper";
import { readRun } from "../store/run-log";
import { recordSaved } from "../store/work-folder";
import { workspaceSite } from "../store/workspace";
import { needsFilling } from "./workspace";

const POLL_MS = 200;
const MAX_LINE = 4_000;
/** Past this, the log starts again from its later half. */
const MAX_LOG = 400_000;

async function main(id: string): Promise<void> {
  await text(process.stdin);
  const [keeper, run] = [readKeeper(id), await readRun(id)];
  if (keeper?.process.pid !== process.pid || !run) return;
  const say = (change: Partial<Keeper>): void => writeKeeper(id, { ...keeper, ...change });

  const aborter = new AbortController();
  for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => aborter.abort());
  setInterval(async () => {
    const now = await readRun(id).catch(() => null);
    const isNamed = readKeeper(id)?.process.pid === process.pid;
    if (!isNamed || !now || gateName(now) !== gateName(run)) aborter.abort();
  }, POLL_MS);

  const { signal } = aborter;
  try {
    if (keeper.previews) writeFileSync(previewLogFile(id), "", { mode: 0o600 });
    if (await needsFilling(run)) {
      await fillWorkspace(workspaceSite(run), workspaceHeads(run), run.proposal.settings, signal);
      await recordSaved(id);
    }
    if (keeper.previews && !signal.aborted) await serve(run, say, signal);
    say({ phase: "ended" });
  } catch (error) {
    say({ phase: "ended", problem: signal.aborted ? undefined : (error as Error).message });
  }
}

async function serve(
  run: Run,
  say: (change: Partial<Keeper>) => void,
  signal: AbortSignal,
): Promise<void> {
  const site = workspaceSite(run);
  const { preview = "", sandbox } = run.proposal.settings;
  const tree = worktreeOf(site, CURRENT_REPO);
  const port = await getPort();
  const variables = Object.entries(readFilled(site)?.env ?? {});
  const child = supervise({
    command: preview,
    cwd: tree.dir,
    env: {
      ...Object.fromEntries(variables.map(([name, value]) => [name, value ?? undefined])),
      WAVEGATE_PORT: String(port),
    },
    tag: site.tag,
    confinement: confinementOf(site, sandbox),
    signal,
  });
  say({ phase: "starting", port });

  const copied = readRecord(tree).copied.map((file) => path.join(tree.dir, file));
  const mask = createMask(process.env, findEnvFiles(copied));
  let log = "";
  const keep = (line: string, omitted: number): void => {
    const added = `${clip(mask(line), MAX_LINE, omitted)}\n`;
    log += added;
    if (log.length <= MAX_LOG) return appendFileSync(previewLogFile(run.id), added);
    log = log.slice(-MAX_LOG / 2);
    writeFileSync(previewLogFile(run.id), log);
  };
  let hasEnded = false;
  const ended = Promise.all([
    child.exit,
    readLines(child.stdout, 2 * MAX_LINE, keep),
    readLines(child.stderr, 2 * MAX_LINE, keep),
  ]).finally(() => (hasEnded = true));

  while (!hasEnded && !(await answers(port))) await sleep(POLL_MS);
  if (!hasEnded) say({ phase: "serving", port });
  const [exit] = await ended;
  if (!signal.aborted) throw new UserError(`The preview command exited with ${exit}.`);
}

function answers(port: number): Promise<boolean> {
  const socket = connect({ port, host: "localhost" });
  return new Promise<boolean>((resolve) => {
    socket.on("connect", () => resolve(true)).on("error", () => resolve(false));
  }).finally(() => socket.destroy());
}

main(process.argv[2] ?? "").then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
