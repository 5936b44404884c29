import * as acp from "@agentclientprotocol/sdk/unstable";
import type { Dispatch } from "../dispatch";
import type { Monitor } from "../monitor";
import { bringSession, isGemini } from "./gemini";

/** Starts a session, or continues the one with this id. `null` if the agent cannot continue it. */
export async function openSession(
  agent: acp.ClientContext,
  dispatch: Dispatch,
  earlier: string | undefined,
): Promise<acp.NewSessionResponse | null> {
  const { agentCapabilities: can } = {
    ...(await agent.request("initialize", {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientCapabilities: {},
    })),
  };
  const place = { cwd: dispatch.cwd, mcpServers: [] };
  if (earlier === undefined) return agent.request("session/new", place);

  const request = { ...place, sessionId: earlier };
  const load = async (): Promise<acp.NewSessionResponse> => {
    const session: acp.LoadSessionResponse | void = can?.sessionCapabilities?.resume
      ? await agent.request("session/resume", request)
      : await agent.request("session/load", request);
    return { ...session, sessionId: earlier };
  };
  if (!can?.sessionCapabilities?.resume && !can?.loadSession) return null;
  const wasBrought = (): boolean =>
    isGemini(dispatch.worker.command ?? "") && bringSession(earlier, dispatch.cwd);
  return load()
    .catch(() => (wasBrought() ? load() : null))
    .catch(() => null);
}

export async function chooseModel(
  agent: acp.ClientContext,
  dispatch: Dispatch,
  monitor: Monitor,
  session: acp.NewSessionResponse,
): Promise<void> {
  const { sessionId } = session;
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
}
