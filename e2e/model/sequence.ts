import { waysOn } from "./person";

const MOST_STEPS = 120;

const isOver = ({ next }) => next.state === "landed" || next.state === "rejected";

/** It is over, or has nothing to land. */
export function isAtEnd(simulation) {
  const isEmpty = Object.values(simulation.run.heads).every((head) => head.startsWith("base"));
  return isOver(simulation) || (isEmpty && /^(done|ended)$/.test(simulation.next.state));
}

/** Sequences differ in length, so that they leave off in every kind of state. */
export function wander(simulation) {
  const steps = simulation.random.below(MOST_STEPS + 1);
  for (let step = 0; step < steps && !isOver(simulation); step++) simulation.step();
  return simulation;
}

/** Once nothing fails any more, the run must land without anything being given up. */
export function finish(simulation) {
  simulation.calm = true;
  for (let step = 0; step < 400 && !isOver(simulation); step++) {
    const { state, action } = simulation.next;
    if (action) simulation.perform(action);
    else if (!waysOn(simulation, state).some((way) => simulation.decide(way))) break;
  }
  if (!isAtEnd(simulation)) throw new Error(`liveness: there is no way on\n${simulation.story()}`);
}
