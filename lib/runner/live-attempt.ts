import { NO_USAGE, type Usage } from "../plan/budget";
import type { Outcome } from "../plan/outcome";
import type { PlanNode } from "../plan/plan";
import { RESOLVING } from "../run/additions/schedule";
import type { Run } from "../run/run";
import type { Stage } from "../run/stages";
import { transcriptFile } from "../store/paths";
import { attemptSite } from "../store/sites";
import { openTranscript } from "../store/transcript";
import { describeAttempt } from "./attempt-spec";
import { answerClaim } from "./claiming";
import { designAttempt } from "./design/attempt-spec";
import { saveStep } from "./design/steps";
import { execute } from "./execute";
import { joinConversation } from "./live-conversation";
import { describeResolving } from "./resolver-spec";
import type { Session } from "./session";

const SPEND_EVERY_MS = 100;

interface Start {
  run: Run;
  stage: Stage;
  node: PlanNode;
  slot: number;
  /** The outcome may be the runner's last write, so whatever belongs with it goes first. */
  beforeFinish(): Promise<void>;
}

/** Carries out an attempt that the log already holds, and records its spend and its outcome. */
export async function carryOut(session: Session, start: Start, signal: AbortSignal): Promise<void> {
  const { run, stage, slot } = start;
  const plain = await (stage === RESOLVING
    ? describeResolving(run, start.node)
    : describeAttempt(run, stage, start.node));
  const spec = await designAttempt(run, stage, start.node, plain);
  const { node, attempt } = plain;
  const finish = async (outcome: Outcome): Promise<void> => {
    await start.beforeFinish();
    await session.record({ type: "attempt.finished", node, attempt, outcome });
  };

  const transcript = openTranscript(transcriptFile(run.id, node, attempt));
  if ("end" in spec) {
    const text = spec.end.kind === "failed" ? spec.end.message : "Wavegate answered this itself.";
    transcript.write({ type: "notice", kind: "info", text });
    transcript.close();
    return finish({ usage: NO_USAGE, notes: [], commands: [], ...spec });
  }

  let latest: Usage;
  let queued: NodeJS.Timeout | undefined;
  const recordSpend = (): void => {
    queued = undefined;
    // The outcome carries the spend too, and its write does not fail quietly.
    session.record({ type: "attempt.spent", node, attempt, usage: latest }).catch(() => undefined);
  };

  const site = attemptSite(run, node, { number: attempt, slot });
  const conversation = joinConversation(session, plain, signal);
  const outcome = await execute(
    { session, run, spec, site },
    {
      ...conversation.hooks,
      claim: (file) => answerClaim(session, { run, node, site }, file),
      onEvent(event) {
        if (event.type !== "usage") return transcript.write(event);
        latest = event.usage;
        queued ??= setTimeout(recordSpend, SPEND_EVERY_MS);
      },
    },
  ).finally(() => {
    conversation.leave();
    clearTimeout(queued);
    transcript.close();
  });
  await finish(await saveStep(run, site, outcome));
}
