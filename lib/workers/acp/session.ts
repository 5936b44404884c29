import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk/unstable";
import * as z from "zod";
import { AcpUpdates } from "./updates";
import type { Run } from "../backend";
import type { Conversation, Delivery } from "../conversation";
import { failure, type Dispatch, type WorkerEnd } from "../dispatch";
import { explainError, SESSION_LOST } from "../faults";
import { instructionsWithSchema } from "../instructions";
import { showJson } from "../json";
import { launch, NOT_FOUND, type Program } from "../launch";
import type { Monitor } from "../monitor";
import { takeTurns, type TurnEnd } from "../turns";
import { acp as backend } from "./backend";
import { claudeState } from "../claude/settings";
import { codexState } from "../codex/settings";
import { geminiProgram, isGemini } from "./gemini";
import { chooseModel, openSession } from "./open-session";

const AUTH_REQUIRED = -32000;
/** How long an agent gets to exit by itself once its input is closed. */
const EXIT_MS = 500;

/** A refused permission carries no message, so the agent is told beforehand what one means. */
const ABOUT_REFUSALS =
  'If an edit is refused, the file is not yours. Do not write it by other means: name it and the reason under "out_of_scope_deps" in your report.';

/** The library checks what an agent asks and tells, but not what it answers. */
const replySchema = z.object({
  stopReason: z.string().catch("no reason given"),
  usage: z.object({ totalTokens: z.number() }).optional().catch(undefined),
});

/** Any agent that speaks the Agent Client Protocol on its standard input and output. */
export const run: Run = async (dispatch, monitor, conversation, guard) => {
  const { command } = dispatch.worker;
  if (!command) return { end: failure("missing", backend.remedy) };

  const updates = new AcpUpdates(dispatch, monitor, conversation, guard);
  const dismissal = new AbortController();
  const program = launch(dispatch, monitor, {
    ...programOf(command, dispatch),
    interrupt: dismissal.signal,
  });
  monitor.expectSignsOfLife();

  const stream = acp.ndJsonStream(
    Writable.toWeb(program.stdin),
    Readable.toWeb(program.stdout) as ReadableStream<Uint8Array>,
  );
  const reply = await acp
    .client({ name: "wavegate" })
    .onNotification("session/update", ({ params }) => updates.receive(params.update))
    .onRequest("session/request_permission", ({ params }) => updates.answer(params))
    .connectWith(stream, (agent) => converse(agent, dispatch, monitor, conversation, updates))
    .catch((error: unknown) => (error instanceof Error ? error : new Error(String(error))));

  updates.flush();
  program.stdin.end();
  const timer = setTimeout(() => dismissal.abort(), EXIT_MS);
  const { code, lastWords } = await program.exit;
  clearTimeout(timer);

  if (!(reply instanceof Error)) return reply;
  if (reply instanceof acp.RequestError) {
    const message = `${reply.code}: ${reply.message} ${showJson(reply.data)}`.trim();
    return { end: explainError(message, reply.code === AUTH_REQUIRED ? "login" : undefined) };
  }
  const message = `The agent exited with ${code} before it answered. ${lastWords}`.trim();
  return { end: code === NOT_FOUND ? failure("missing", message) : explainError(message) };
};

/** The protocol does not say where an agent keeps its state, so only known agents are served. */
function programOf(command: string, dispatch: Dispatch): Program {
  if (isGemini(command)) return geminiProgram(command, dispatch);
  if (/\bclaude\b/.test(command)) return { command, state: claudeState() };
  return { command, state: /\bcodex\b/.test(command) ? codexState() : undefined };
}

async function converse(
  agent: acp.ClientContext,
  dispatch: Dispatch,
  monitor: Monitor,
  conversation: Conversation,
  updates: AcpUpdates,
): ReturnType<Run> {
  const { earlier } = conversation;
  updates.isReplay = earlier !== undefined;
  const session = await openSession(agent, dispatch, earlier?.id);
  updates.isReplay = false;
  if (!session) return { end: SESSION_LOST };
  monitor.setTotals({ calls: 0 });
  await chooseModel(agent, dispatch, monitor, session);

  const { sessionId } = session;
  const keepSession = (): void => {
    if (typeof sessionId === "string")
      conversation.keepSession({ id: sessionId, usd: updates.usd });
  };
  conversation.whenMessaged(() => {
    if (updates.cancel()) agent.notify("session/cancel", { sessionId }).catch(() => undefined);
  });

  let isInstructed = false;
  const takeTurn = async ({ text, delivered }: Delivery): Promise<TurnEnd> => {
    const texts = isInstructed
      ? [text]
      : [text, `${instructionsWithSchema(dispatch)}\n\n${ABOUT_REFUSALS}`];
    updates.beginTurn(() => {
      isInstructed = true;
      keepSession();
      delivered();
    });
    const prompt = texts.map((part) => ({ type: "text" as const, text: part }));
    const reply = await agent
      .request("session/prompt", { sessionId, prompt })
      .finally(() => isInstructed && keepSession());
    const { stopReason, usage } = replySchema.parse(Object(reply));
    const { wasCut, lastMessage } = updates.endTurn(stopReason, usage?.totalTokens);
    return wasCut
      ? { end: "interrupted", lastMessage: "" }
      : { end: endOf(stopReason), lastMessage };
  };
  return takeTurns(conversation, monitor, takeTurn);
}

function endOf(stopReason: string): WorkerEnd {
  return stopReason === "end_turn"
    ? { kind: "finished" }
    : failure("task", `The agent stopped early: ${stopReason}.`);
}
