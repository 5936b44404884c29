import type { CommandResult } from "../../plan/work";
import { stageRun, type Run } from "../../run/run";
import type { Stage } from "../../run/stages";
import { plural } from "../format";
import { checkView } from "./checks";
import { allowsFor, type Offer } from "./offers";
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
  return found.flatMap((surprise) => surprise || []);
}

export function checkSurprises(run: Run, stage: Stage): Surprise[] {
  const { results, blame } = stageRun(run, stage).merge ?? {};
  return (results ?? [])
    .filter(({ exit }) => exit !== 0)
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

      const { nodes, runs } = blame;
      const [only, second] = nodes;
      if (!only)
        return {
          ...failure,
          title: "A check fails without any of this wave's changes",
          detail:
            "No worker is to blame. Amend the plan's checks, or retry a worker with a note that asks for the fix.",
        };
      return {
        ...failure,
        title: second
          ? `${new Intl.ListFormat("en").format(nodes)} break a check only together`
          : `The change from ${only} breaks a check`,
        detail:
          runs > 0
            ? `Found by running the check ${plural(runs, "more time")}, on parts of the wave.`
            : "No other worker changed anything in this wave.",
        offers: nodes
          .filter((node) => allowsFor(run, "retry", node))
          .map((node) => sendOutput(node, nodes, result)),
        repair: second ? undefined : only,
      };
    });
}

function sendOutput(
  node: string,
  culprits: string[],
  { command, exit, tail }: CommandResult,
): Offer {
  const others = culprits.filter((other) => other !== node);
  const together =
    others.length > 0 ? `, together with the change from ${others.join(" and ")},` : "";
  const output = tail.trimEnd().replace(/^/gm, "    ");
  const note = `Your change${together} makes the check "${command}" exit with ${exit} on the merged wave. Fix that. Its output ends:\n\n${output}`;
  return {
    label: `Send the output to ${node}`,
    primary: true,
    request: { kind: "retry", retries: [{ node, note }] },
  };
}
