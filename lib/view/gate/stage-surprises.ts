import { stageRun, type Run } from "../../run/run";
import type { Stage } from "../../run/stages";
import { blameSurprise } from "./blame-surprise";
import { checkView } from "./checks";
import { personSteps } from "./person-steps";
import { firstLines, type Surprise } from "./surprise";

export function stageSurprises(run: Run, stage: Stage): Surprise[] {
  const { conflict, checkoutChanges } = stageRun(run, stage);
  const found: (Surprise | false | undefined)[] = [
    conflict && {
      tone: "danger",
      glyph: "merge",
      title: `${conflict.node} conflicts with other work`,
      detail: "The wave merges whole or not at all, so nothing of it is merged.",
      lines: firstLines(conflict.paths, (path) => ({ path, text: "" })),
      repair: conflict.node,
    },
    checkoutChanges.length > 0 && {
      tone: "warn",
      glyph: "alert",
      title: "Your checkout changed while workers ran",
      detail: "They ran without a sandbox. If these changes are not yours, a worker made them.",
      lines: firstLines(checkoutChanges, (path) => ({ path, text: "" })),
    },
  ];
  return [...found.flatMap((surprise) => surprise || []), ...personSteps(run, stage)];
}

export function checkSurprises(run: Run, stage: Stage): Surprise[] {
  const { results, blame } = stageRun(run, stage).merge ?? {};
  return (results ?? [])
    .filter(({ exit, contracts, clashes }) => exit !== 0 && !contracts && !clashes)
    .map((result) => {
      const outputs = [checkView(run, result)];
      if (!result.required)
        return {
          tone: "warn",
          glyph: "alert",
          title: "A check that is not required fails",
          outputs,
        };
      const failure = { tone: "danger", glyph: "cross", outputs } as const;
      if (blame?.check !== result.id)
        return { ...failure, title: "A check fails on the merged wave" };
      return { ...failure, ...blameSurprise(run, blame) };
    });
}
