// The guarantees, as things that must hold after an event. What is expected comes from the account
// and the world; the run is read only to see what Wavegate did or shows.
import { Account } from "./account";
import { ADDITIONS } from "./invariants/additions";
import { CHECKS } from "./invariants/checks";
import { COMMENTS } from "./invariants/comments";
import { CONVERSATION } from "./invariants/conversation";
import { DESIGNS } from "./invariants/designs";
import { LIVENESS } from "./invariants/liveness";
import { POLICIES } from "./invariants/policies";
import { WORK } from "./invariants/work";

const INVARIANTS = [
  ...WORK,
  ...CHECKS,
  ...COMMENTS,
  ...CONVERSATION,
  ...DESIGNS,
  ...ADDITIONS,
  ...POLICIES,
  ...LIVENESS,
];

/** An observer for one simulation, which throws when a guarantee is broken. */
export function oracle() {
  let account;
  const memory = {};
  return (event, before, sim) => {
    const { run, next, world } = sim;
    account ??= new Account(world);
    account.take(event);
    for (const { name, on, holds } of INVARIANTS) {
      try {
        if (on.test(event.type)) holds({ account, memory, event, before, run, next, world });
      } catch (error) {
        throw new Error(`${name}: ${error.message}\n${sim.story()}`, { cause: error });
      }
    }
  };
}
