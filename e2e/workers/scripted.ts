import { quote } from "shlex";
import { onTestFinished } from "vitest";
import type { WorkerKind } from "../../lib/plan/worker-choice";
import { startModelServer, type ModelServer, type Turn } from "../support/model-server";
import { TOKENS_PER_RESPONSE } from "../support/model-server-dialects";
import { agentEnvironment } from "./agents";
import type { Bench } from "./bench";
import { startSubscription } from "./subscription";

export const REPORT = { status: "complete", notes: "All done." };

/** Makes the bench's worker one of `kind` that acts out `turns`, in a cleared environment. */
export async function script(
  bench: Bench,
  kind: WorkerKind,
  turns: Turn[],
  subAgents: Record<string, Turn[]> = {},
): Promise<ModelServer> {
  const model = await startModelServer({ [bench.dispatch.brief]: turns, ...subAgents });
  const inherited = { ...process.env };
  const env = agentEnvironment(bench.home, model.url);
  if (bench.subscribes) bench.subscription = await startSubscription(bench.home, model.url);
  const { HOME, PATH } = env;
  replaceEnvironment(bench.subscription ? { HOME, PATH, ...bench.subscription.env } : env);
  onTestFinished(() => {
    replaceEnvironment(inherited);
    model.close();
  });
  const commands = { acp: "gemini --acp", command: kind === "command" ? asShellScript(turns) : "" };
  bench.dispatch.worker =
    kind === "acp" || kind === "command" ? { kind, command: commands[kind] } : { kind };
  return model;
}

export function replaceEnvironment(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

/** A command has no model, so it plays the model's part itself. */
function asShellScript(turns: Turn[]): string {
  const print = (line: object): string => `echo ${quote(JSON.stringify(line))}`;
  const spend = print({ type: "usage", usd: 0.005, tokens: TOKENS_PER_RESPONSE });
  return turns
    .flatMap((turn) => {
      if ("stall" in turn) return "sleep 600";
      if ("status" in turn) return `echo "HTTP ${turn.status}" >&2; exit 1`;
      if ("say" in turn) return [spend, `echo ${quote(turn.say)}`];
      if ("report" in turn) return [spend, `${print(turn.report)} > "$WAVEGATE_RESULT"`];
      const calls = turn.calls.flatMap((action) => {
        if ("delegate" in action) throw new Error("A command has no sub-agents.");
        if ("ask" in action) return print({ type: "question", text: action.ask });
        const work =
          "shell" in action
            ? action.shell
            : `mkdir -p "$(dirname ${quote(action.write)})"; printf %s ${quote(action.content)} > ${quote(action.write)}`;
        return [print({ type: "call", name: "step" }), work];
      });
      return [spend, ...calls];
    })
    .join("\n");
}
