import { createInterface } from "node:readline/promises";
import { decideRun, type DecisionRequest } from "../control/decide";
import { commentsOf } from "../pages/comments";
import { loadHandsOn } from "../pages/hands-on";
import { reportOf, statusOf } from "../pages/run-report";
import type { Run } from "../run/run";
import { findRun, untilAtRest } from "../pages/runs";
import { inert } from "../text/inert";
import { allows, allowsFor } from "../view/gate/offers";
import { commandFor, commandLine } from "./command-line";
import {
  leaveOnInterrupt,
  printJson,
  reportFailure,
  stateWord,
  tell,
  word,
  type Printing,
} from "./output";
import { describeComments } from "./print-comments";
import { describeWays, type Way } from "./print-gate";
import { describeStop } from "./print-run";
import { withProgressOf } from "./progress";

export interface Following extends Printing {
  detach?: boolean;
}

const UNHAPPY = ["blocked", "interrupted", "over-budget"];

/** Shows a run's progress until it needs a person, then says where it stands. */
export async function follow(started: Run, options: Following, setGoing: boolean): Promise<Run> {
  const waits = statusOf(started).state === "running" && !options.detach;
  const run = waits
    ? await withProgressOf(started.id, options, () => showProgress(started, options))
    : started;
  const status = statusOf(run);
  if (options.json) printJson(status);
  else console.log(`${waits ? "\n" : ""}${describeStop(await reportOf(run))}`);
  process.exitCode = setGoing && UNHAPPY.includes(status.state) ? 1 : 0;
  return run;
}

async function showProgress(started: Run, options: Printing): Promise<Run> {
  const shown = new Map(statusOf(started).nodes.map(({ id, state }) => [id, state]));
  let lastWait: string | undefined;
  const stay = leaveOnInterrupt(
    `The run goes on in the background. To stop it: wavegate stop ${started.id}`,
  );
  const run = await untilAtRest(started.id, (latest) => {
    if (options.json) return;
    const { nodes, waiting } = statusOf(latest);
    if (waiting && waiting !== lastWait) tell(inert(waiting), options);
    lastWait = waiting;
    for (const { id, state } of nodes) {
      if (shown.get(id) !== state) tell(`  ${inert(id)} ${stateWord(state)}`, options);
      shown.set(id, state);
    }
  });
  stay();
  return run;
}

export async function decideAndFollow(
  id: string,
  request: DecisionRequest,
  options: Following & { revision?: number },
): Promise<Run | null> {
  try {
    // A landing is waited for as part of its decision.
    const run = await withProgressOf(id, options, () =>
      decideRun(id, request, { by: "cli", revision: options.revision }),
    );
    const setGoing = !["stop", "end", "reject", "rewind"].includes(request.kind);
    const detach = options.detach || concernsOneLiveNode(run, request);
    return await follow(run, { ...options, detach }, setGoing);
  } catch (error) {
    const run = await findRun(id).catch(() => null);
    reportFailure(error, options.json ?? false, run ? statusOf(run) : {});
    if (run && request.kind === "say" && allowsFor(run, "retry", request.node)) {
      const retry = commandLine(id, "retry", word(request.node), "--note", word(request.text));
      console.error(`  ${inert(retry)}`);
    }
    if (
      run &&
      (request.kind === "continue" || request.kind === "land") &&
      !request.withoutSending
    ) {
      const comments =
        statusOf(run).comments.length > 0 && allows(run, request.kind) && (await commentsOf(run));
      if (comments) console.error(describeComments(id, comments, request));
    }
    if (run && ["continue", "land", "update"].includes(request.kind)) await suggestHandsOn(run);
    return null;
  }
}

/** A refusal that edits or a moved base caused ends with the commands that settle it. */
async function suggestHandsOn(run: Run): Promise<void> {
  const handsOn = await loadHandsOn(run).catch(() => null);
  const update = handsOn?.needsUpdate ? (handsOn.base?.offers ?? []) : [];
  const ways: Way[] = handsOn?.hasEdits
    ? [[commandLine(run.id, "resume"), "Commit and check your edits"]]
    : update.map(({ request, label }) => [commandFor(run.id, request), label]);
  if (ways.length > 0) console.error(describeWays(ways));
}

/** Such a decision sets nothing going, so there is nothing to wait for. */
function concernsOneLiveNode(run: Run, request: DecisionRequest): boolean {
  if (request.kind === "stop") return request.node !== undefined;
  return request.kind === "grant" && run.nodes.get(request.node)?.state === "running";
}

/** On a terminal, the person can pass each gate and answer each question where it is printed. */
export async function askAtGates(first: Run, options: Following): Promise<void> {
  if (options.json || options.detach || !process.stdin.isTTY || !process.stdout.isTTY) return;
  for (let run: Run | null = first; run;) {
    const request = await askForDecision(run);
    if (!request) return;
    run = await decideAndFollow(run.id, request, { revision: statusOf(run).revision });
  }
}

/** Anything but yes leaves a gate shut, and an empty line leaves a question open. */
async function askForDecision(run: Run): Promise<DecisionRequest | null> {
  const [question] = (await reportOf(run)).questions;
  if (question) {
    const { node } = question;
    const text = await readLine(`Your answer to ${inert(node)} (Enter to answer later): `);
    return text ? { kind: "say", node, text } : null;
  }
  const { state, gates } = statusOf(run);
  if (state !== "awaiting-approval" && state !== "awaiting-continue") return null;
  const kind = state === "awaiting-approval" ? "approve" : "continue";
  const asks = gates.find(({ waiting }) => waiting);
  const unsaid = asks?.answer ? "to keep your earlier one" : "for none";
  const typed = asks && (await readLine(`Your answer to ${inert(asks.id)} (Enter ${unsaid}): `));
  const answer = await readLine(`${kind === "approve" ? "Approve" : "Continue"}? [y/N] `);
  return /^y(es)?$/i.test(answer) ? { kind, answer: typed || undefined } : null;
}

async function readLine(prompt: string): Promise<string> {
  const terminal = createInterface(process.stdin, process.stdout);
  const line = await terminal.question(`\n${prompt}`).catch(() => "");
  terminal.close();
  return line.trim();
}
