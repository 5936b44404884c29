import { verdictOf, type Blame } from "../../run/blame/verdict";
import type { Run } from "../../run/run";
import { allOf } from "../../text/list";
import { plural } from "../format";
import { allowsFor, type Offer } from "./offers";
import type { Surprise } from "./surprise";

type Words = Pick<Surprise, "title" | "detail">;

export function blameSurprise(run: Run, blame: Blame): Words & Pick<Surprise, "offers" | "repair"> {
  const { nodes } = blame;
  return {
    ...wordsFor(blame),
    offers: nodes.filter((node) => allowsFor(run, "retry", node)).map(sendOutput),
    repair: nodes.length === 1 ? nodes[0] : undefined,
  };
}

function wordsFor(blame: Blame): Words {
  const { nodes, runs, buildsOn = [] } = blame;
  const names = allOf(nodes);
  const tried = `the check ${plural(runs, "more time")}, on parts of the wave`;
  const found = runs > 0 ? `Found by running ${tried}.` : undefined;
  switch (verdictOf(blame)) {
    case "culprit":
      return {
        title:
          nodes.length === 1
            ? `The change from ${names} breaks a check`
            : `The changes from ${names} each break a check`,
        detail:
          buildsOn.length > 0
            ? `${found} The work that it builds on passes without it, but may have a fault that only this change shows.`
            : found,
      };
    case "together":
      return { title: `${names} break a check only together`, detail: found };
    case "not-from-wave":
      return {
        title: "A check fails, but not from this wave",
        detail:
          "The tree without the wave passed before, and now fails too. Look at what the check needs, such as a database or the network, then check again.",
      };
    case "already-failing":
      return {
        title: "A check was already failing",
        detail:
          "It fails the same way without this wave. Amend the plan's checks, or retry a worker with a note that asks for the fix.",
      };
    case "flaky":
      return {
        title: "A check is flaky",
        detail:
          "It both passed and failed on the same tree, so Wavegate cannot tell whether a change is at fault. Check again, or mend the check.",
      };
    case "cannot-tell":
      return {
        title: "A check fails, and Wavegate cannot tell why",
        detail: `${runs > 0 ? `Running ${tried}, singled out no change. ` : ""}Read the output, and retry the worker that it points to.`,
      };
  }
}

function sendOutput(node: string): Offer {
  return {
    label: `Send the output to ${node}`,
    primary: true,
    request: { kind: "retry", retries: [{ node }], withOutput: true },
  };
}
