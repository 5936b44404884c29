import { agentsByWave } from "../plan/waves";
import { latestOutcome } from "../run/node-run";
import { headOf } from "../run/proposal";
import { hasPassedChecks, isComplete, nodeRun, runStages, stageRun, type Run } from "../run/run";

/** The `state` of a design's viewer bundle. */
export function designStateOf(run: Run): object {
  const stages = runStages(run);
  const merges = stages.flatMap((stage) => {
    const { merge } = stageRun(run, stage);
    if (stage.wave === null || !merge?.results) return [];
    return { wave: stage.wave, green: hasPassedChecks(merge), integrationSha: headOf(merge.heads) };
  });
  const isDone = (wave: number): boolean =>
    stages.every((stage) => stage.wave !== wave || isComplete(run, stage));
  const builders = [...agentsByWave(run.proposal.plan.nodes).values()].flat().flatMap(({ id }) => {
    const record = nodeRun(run, id);
    if (record.state !== "done" && record.state !== "unchanged") return [];
    const [work] = record.work;
    const notes = latestOutcome(record)?.report?.notes;
    return [[id, { branch: work?.ref, base: work?.start, head: work?.commit, notes }] as const];
  });
  const passed = stages.filter((stage) => stageRun(run, stage).continued);
  return {
    waves: Object.fromEntries(
      merges
        .filter(({ wave }) => isDone(wave))
        .map(({ wave, integrationSha }) => [wave, { status: "done", integrationSha }]),
    ),
    builders: Object.fromEntries(builders),
    approvals: Object.fromEntries(passed.flatMap(({ gates }) => gates.map((id) => [id, true]))),
    gates: Object.fromEntries(merges.map(({ wave, ...gate }) => [`${wave}:merge`, gate])),
  };
}
