export type RunTab = "gate" | "timeline" | "plan" | "amend";

export function runUrl(run: string, tab?: RunTab): string {
  return `/runs/${encodeURIComponent(run)}${tab ? `/${tab}` : ""}`;
}

export function nodeUrl(run: string, node: string): string {
  return `${runUrl(run)}?${new URLSearchParams({ node })}`;
}

export function planUrl(repo: string, file: string): string {
  return `/plan?${new URLSearchParams({ repo, file })}`;
}

export function startedUrl(started: { run: string } | { repoDir: string; file: string }): string {
  return "run" in started ? runUrl(started.run) : planUrl(started.repoDir, started.file);
}

export function settingsUrl(repo: string): string {
  return `/settings?${new URLSearchParams({ repo })}`;
}

export function offlineUrl(subject: { repo: string; file: string } | { run: string }): string {
  return `/api/offline?${new URLSearchParams(subject)}`;
}

export function eventsUrl(run: string): string {
  return `/api/runs/${encodeURIComponent(run)}/events`;
}

/** The stamp of a plan's file, of what is chosen in a repository, or of the home page. */
export function stampUrl(subject?: { repo: string; file?: string }): string {
  return subject ? `/api/stamp?${new URLSearchParams(subject)}` : "/api/stamp";
}

/** `again` names an earlier scout whose request the page starts from. */
export function newPlanUrl(repo: string, again?: string): string {
  return `/new?${new URLSearchParams({ repo, ...(again && { again }) })}`;
}

/** Where the scout is asked to make a list parallel. */
export function parallelUrl(list: { repo: string; from: string } | { run: string }): string {
  return `/new?${new URLSearchParams(list)}`;
}

export function scoutUrl(id: string): string {
  return `/scouts/${encodeURIComponent(id)}`;
}

export function scoutStampUrl(id: string): string {
  return `/api${scoutUrl(id)}/stamp`;
}

export function editUrl(repo: string, file: string): string {
  return `/plan/edit?${new URLSearchParams({ repo, file })}`;
}

export function amendUrl(run: string): string {
  return runUrl(run, "amend");
}
