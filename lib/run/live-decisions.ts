// What a person can do to one node while it runs. None of it depends on what their page showed.
import { subtasksOf, usesWorker } from "../plan/design/subtasks";
import { isRemote } from "../settings/asking";
import { resolverNode } from "./additions/schedule";
import type { RunEvent } from "./events";
import { isWorking } from "./node-run";
import type { Refusal } from "./refusal";
import { latestStages, locate, nodeRun, type Run } from "./run";
import { schedule } from "./scheduler";

export const MAX_MESSAGE = 20_000;

export function say(run: Run, node: string, text: string): RunEvent | Refusal {
  if (!text.trim()) return { refused: "The message is empty." };
  if (text.length > MAX_MESSAGE) {
    return { refused: `A message may have ${MAX_MESSAGE} characters. This has ${text.length}.` };
  }
  const refused = whyUnreachable(run, node);
  return refused ? { refused } : { type: "node.told", node, text };
}

export function stopNode(run: Run, node: string): RunEvent | Refusal {
  if (!locate(run, node) && !resolverNode(run, node)) return { refused: unknown(node) };
  const { state } = nodeRun(run, node);
  if (state === "running") return { type: "node.stop-requested", node };
  return { refused: helpersAtWork(run, node) ?? `${node} is not running: it is ${state}.` };
}

/** Why nothing can be passed to a node's worker now, and what to do instead. */
export function whyUnreachable(run: Run, id: string): string | null {
  const resolver = resolverNode(run, id);
  if (resolver) return isWorking(nodeRun(run, id)) ? null : `${id} is not running.`;
  const node = locate(run, id)?.node;
  if (!node) return unknown(id);
  if (!usesWorker(node)) return helpersAtWork(run, id) ?? `${id} has no worker to read a message.`;
  const record = nodeRun(run, id);
  if (!isWorking(record)) {
    return helpersAtWork(run, id) ?? `${id} is not running. ${wayOn(run, id)}`;
  }
  if (!isRemote(run.proposal.settings, node)) return null;
  return `${id} is on a remote worker, which takes no message. Stop it, then retry it with a note.`;
}

function unknown(id: string): string {
  return `This run has no node named ${id}.`;
}

function helpersAtWork(run: Run, id: string): string | undefined {
  const node = locate(run, id)?.node;
  const ids = (node ? subtasksOf(node) : []).map((subtask) => subtask.id);
  const live = ids.filter((one) => nodeRun(run, one).state === "running");
  return live.length > 0 ? `${id} waits for ${live.join(", ")}. Name one of those.` : undefined;
}

function wayOn(run: Run, id: string): string {
  const { state } = schedule(run);
  const record = nodeRun(run, id);
  if (run.closed) return `The run is ${state}.`;
  if (record.state === "pending" || record.state === "interrupted") {
    return state === "running"
      ? "Write once it has started."
      : "Let the run go on, and write once it has started.";
  }
  const stage = locate(run, id)?.stage;
  if (!stage || !latestStages(run).includes(stage)) return "To redo its wave, rewind the run.";
  if (state === "running") return "Retry it with a note once the wave has ended.";
  const mayRetry = ["blocked", "awaiting-continue", "done"].includes(state);
  return mayRetry ? "Retry it with a note." : "Let the run go on, then retry it with a note.";
}
