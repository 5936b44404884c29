export { plural } from "../text/plural";

/** What nobody measured. It is never shown as zero. */
export const UNKNOWN = "unknown";

export function formatUsd(usd: number | null): string {
  if (usd === null) return UNKNOWN;
  return usd > 0 && usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`;
}

export function formatCount(count: number | null): string {
  if (count === null) return UNKNOWN;
  const notation = count < 10_000 ? "standard" : "compact";
  return count.toLocaleString("en", { notation, maximumFractionDigits: 1 });
}

export function formatDuration(ms: number | null): string {
  if (ms === null) return UNKNOWN;
  if (ms < 9_950) return `${Number((ms / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return seconds % 60 === 0 ? `${minutes}m` : `${minutes}m ${seconds % 60}s`;
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1440)}d ago`;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

const MAX_JSON = 20_000;

export function formatJson(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const text = JSON.stringify(value, null, 2);
  return text.length > MAX_JSON ? `${text.slice(0, MAX_JSON)}\n[cut off here]` : text;
}
