import type { EventOf } from "./events";
import { withEarlier } from "./landing";
import type { Run } from "./run";

type LandingEvent = EventOf<
  | "landing.started"
  | "landing.stop-requested"
  | "landing.refused"
  | "landing.proposed"
  | "request.changed"
  | "run.landed"
>;

export function applyLandingEvent(run: Run, event: LandingEvent): void {
  switch (event.type) {
    case "landing.started":
      run.landing = event.process;
      run.landingChoices = withEarlier(event.choices ?? {}, run.landingChoices);
      run.recordsPlan = event.choices?.record ?? run.recordsPlan;
      run.landingStopped = false;
      run.landingRefusal = null;
      return;
    case "landing.stop-requested":
      run.landingStopped = true;
      return;
    case "landing.refused":
      run.landing = null;
      run.landingRefusal = { reason: event.reason, results: event.results };
      return;
    case "landing.proposed":
      run.landing = null;
      run.landingChoices = {};
      run.pullRequests = event.urls;
      return;
    case "request.changed": {
      const { request } = event;
      run.requests = [...run.requests.filter(({ repo }) => repo !== request.repo), request];
      return;
    }
    case "run.landed":
      run.landing = null;
      run.landingRefusal = null;
      run.landed = event.heads;
      run.unticked = event.unticked;
      run.closed = "landed";
  }
}
