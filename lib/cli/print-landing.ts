import { inert } from "../text/inert";
import type { LandingView, RequestView } from "../view/gate/landing";

export function describeLanding(landing: LandingView | null): string {
  if (!landing) return "";
  const lines = landing.targets.flatMap(({ label, dir, branch, request }) => [
    landing.form && branch && `Landing moves ${branch} of ${label}, in ${dir}.`,
    request && describeRequest(request),
  ]);
  return inert([...lines, landing.notice].filter(Boolean).join("\n"));
}

function describeRequest({ mark, pushedTo, url, opens, behind }: RequestView): string {
  const more = behind ? "\nIt lacks the run's latest work." : "";
  if (opens) return `Pushed to ${pushedTo}.${url ? ` Open the pull request: ${url}` : ""}${more}`;
  return `Pull request: ${url ?? pushedTo} (${mark.label.toLowerCase()})${more}`;
}
