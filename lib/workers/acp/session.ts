import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk/unstable";
import * as z from "zod";
import { AcpUpdates } from "./updates";
import type { Run } from "../backend";
import { failure, type Dispatch, type WorkerEnd } from "../dispatch";
import { explainError } from "../faults";
import { instructionsWithSchema } from "../instructions";
import { findJsonObject, showJson } from "../json";
import { launch, NOT_FOUND, type Program } from "../launch";
import type { Monitor } from "../monitor";
import { acp as backend } from "./backend";
import { claudeState } from "../claude/settings";
import { codexState } from "../codex/settings";
import { geminiProgram, isGemini } from "./gemini";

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

  const updates = new AcpUpdates(dispatch, monitor, guard);
  const program = launch(dispatch, monitor, programOf(command, dispatch));
  monitor.expectSignsOfLife();

  const stream = acp.ndJsonStream(
    Writable.toWeb(program.stdin),
    Readable.toWeb(program.stdout) as ReadableStream<Uint8Array>,
  );
  const reply = await acp
    .client({ name: "wavegate" })
    .onNotification("session/update", ({ params }) => updates.receive(params.update))
    .onRequest("session/request_permission", ({ params }) => updates.answer(params))
    .connectWith(stream, (agent) => converse(agent, dispatch, monitor))
    .catch((error: unknown) => (error instanceof Error ? error : new Error(String(error))));

  updates.flush();
  program.stdin.end();
  const timer = setTimeout(() => monitor.dismiss(), EXIT_MS);
  const { code, lastWords } = await program.exit;
  clearTimeout(timer);

  if (!(reply instanceof Error)) {
    const { stopReason, usage } = replySchema.parse({ ...reply });
    monitor.setTotals({ tokens: usage?.totalTokens });
    return { end: endOf(stopReason), answer: findJsonObject(updates.lastMessage) };
  }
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
): Promise<acp.PromptResponse> {
  await agent.request("initialize", {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  const session = await agent.request("session/new", { cwd: dispatch.cwd, mcpServers: [] });
  const { sessionId } = session;
  monitor.setTotals({ calls: 0 });

  for (const [category, value] of [
    ["model", dispatch.model],
    ["thought_level", dispatch.effort],
  ]) {
    if (!value) continue;
    const option = session.configOptions?.find((offered) => offered.category === category);
    if (option) {
      await agent.request("session/set_config_option", { sessionId, configId: option.id, value });
    } else if (category === "model" && "models" in session) {
      // The protocol's earlier way, which Gemini CLI still uses.
      await agent.request("session/set_model", { sessionId, modelId: value });
    } else {
      const setting = category === "model" ? "model" : "effort";
      monitor.emit({
        type: "notice",
        kind: "info",
        text: `This agent offers no choice of ${setting}, so "${value}" was not applied.`,
      });
    }
  }

  const texts = [dispatch.brief, `${instructionsWithSchema(dispatch)}\n\n${ABOUT_REFUSALS}`];
  return agent.request("session/prompt", {
    sessionId,
    prompt: texts.map((text) => ({ type: "text" as const, text })),
  });
}

function endOf(stopReason: string): WorkerEnd {
  return stopReason === "end_turn"
    ? { kind: "finished" }
    : failure("task", `The agent stopped early: ${stopReason}.`);
}
