import * as z from "zod";
import { applyChange } from "../formats/edit/apply-change";
import { withinFence } from "../formats/in-fence";
import { criticBrief } from "./briefs";
import { endingOf } from "./ending";
import { notice, record, type Scout } from "./record";
import { runRound } from "./round";

const verdict = z.enum(["PASS", "ISSUES"]);
const issue = z.union([z.string(), z.looseObject({ description: z.string() })]);
const reportSchema = z.object({
  verdict,
  summary: z.string().optional(),
  agent_reviews: z
    .record(z.string(), z.object({ verdict, issues: z.array(issue).optional() }))
    .optional(),
});

/** The plan with the critic's report. A critic that does not finish costs the person no plan. */
export async function criticise(scout: Scout, plan: string, signal: AbortSignal): Promise<string> {
  const schema = z.toJSONSchema(reportSchema, { io: "input", target: "draft-7" });
  const assignment = { role: "critic", brief: criticBrief(plan), answer: { schema } } as const;
  const { end, result } = await runRound(scout.id, assignment, signal);
  const report = reportSchema.safeParse(result).data;
  if (end.kind !== "finished" || !report) {
    const why = end.kind === "finished" ? "It handed in none." : endingOf(scout, end).reason;
    await notice(scout.id, `The plan has no critic's report. ${why}`);
    return plan;
  }
  await record(scout.id, { type: "round.advanced", facts: { result: "accepted" } });
  const objects = Object.values(report.agent_reviews ?? {}).some((one) => one.verdict === "ISSUES");
  const value = { ...report, verdict: objects ? "ISSUES" : report.verdict };
  return withinFence(plan, (text) =>
    applyChange(text, { op: "set", path: ["critic_report"], value }),
  );
}
