export type RunTab = "gate" | "timeline" | "plan" | "amend";

export function runUrl(run: string, tab?: RunTab): string {
  return `/runs/${encodeURIComponent(run)}${tab ? `/${tab}` : ""}`;
}

export function nodeUrl(run: string, node: string): string {
  return `${runUrl(run)}?${new URLSearchParams({ node })}`;
}

/** `accepted` names the kinds of offered settings that the reviewer has taken. */
export function planUrl(repo: string, file: string, accepted: readonly string[] = []): string {
  const query = new URLSearchParams({ repo, file });
  for (const kind of accepted) query.append("accept", kind);
  return `/plan?${query}`;
}

export function eventsUrl(run: string): string {
  return `/api/runs/${encodeURIComponent(run)}/events`;
}

/** The stamp of one plan file, or without one, of the home page. */
export function stampUrl(plan?: { repo: string; file: string }): string {
  return plan ? `/api/stamp?${new URLSearchParams(plan)}` : "/api/stamp";
}
