// The simulated lander, and the host of its pull requests.
import { isGreen, stillToPass } from "../../lib/run/evidence";
import { changedRepos, isMerged } from "../../lib/run/requests";
import { landingSubject } from "../../lib/run/subjects";
import { check, touched } from "./runner";

/** What follows a decision to land. The base may have moved. */
export function land(sim) {
  const { run, world } = sim;
  const refuse = (reason, results = []) => sim.record({ type: "landing.refused", reason, results });
  if (run.landingStopped || sim.unlucky(0.1)) return refuse("It was stopped or killed.");

  const { pr } = run.landingChoices;
  const heads = !pr && sim.unlucky(0.3) ? touched(sim, run.heads, "theirs") : run.heads;
  const subject = landingSubject(run, heads, world.trees(heads));
  const before = stillToPass(run, subject);
  const { results } = isGreen(before) ? before : check(sim, subject);
  sim.record({ type: "trees.checked", heads, trees: subject.trees, results });
  if (!isGreen(stillToPass(sim.run, subject))) return refuse("It fails its checks.", results);
  if (!pr) return sim.record({ type: "run.landed", heads, squash: false });

  for (const { name: repo, branch } of changedRepos(run)) {
    const request = { repo, branch, remote: "origin", head: heads[repo], url: repo, state: "open" };
    sim.record({ type: "request.changed", request });
  }
  sim.record({ type: "landing.proposed", urls: sim.run.requests.map(({ url }) => url) });
}

/** Somebody merges or closes one of the run's pull requests, and Wavegate learns of it. */
export function review(sim) {
  const request = sim.random.pick(sim.run.requests);
  if (request.state === "merged") return;
  const state = sim.unlucky(0.2) ? "closed" : "merged";
  sim.record({ type: "request.changed", request: { ...request, state } });
  if (isMerged(sim.run)) sim.record({ type: "run.landed", heads: sim.run.heads, squash: false });
}
