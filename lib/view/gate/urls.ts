import { runUrl } from "../urls";
import type { ChangedFile } from "./files";

type Query = Record<string, string | number | undefined>;

function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  );
  return pairs.length === 0 ? path : `${path}?${new URLSearchParams(pairs)}`;
}

function apiUrl(run: string, route: string, query: Query): string {
  return withQuery(`/api${runUrl(run)}/${route}`, query);
}

export function gateUrl(run: string, query: { wave?: number; changes?: "since" } = {}): string {
  return withQuery(runUrl(run, "gate"), query);
}

export function attemptUrl(run: string, node: string, attempt: number): string {
  return `${withQuery(runUrl(run, "timeline"), { node, attempt })}#transcript`;
}

export function patchUrl(run: string, file: ChangedFile, context: number): string {
  const { repo, from, to, path, oldPath, authors = [] } = file;
  const credit = authors.length > 1 ? "lines" : undefined;
  return apiUrl(run, "patch", { repo, from, to, path, oldPath, context, credit });
}

export function wholePatchUrl(run: string, { repo, from, to, path, oldPath }: ChangedFile): string {
  return apiUrl(run, "patch/text", { repo, from, to, path, oldPath });
}

export function nodeFilesUrl(run: string, node: string): string {
  return apiUrl(run, "patch/files", { node });
}

export function transcriptUrl(run: string, node: string, attempt: number, offset: number): string {
  return apiUrl(run, "transcript", { node, attempt, offset });
}

export function previewUrl(run: string): string {
  return apiUrl(run, "preview", {});
}

export function logUrl(run: string, name: string): string {
  return apiUrl(run, "log", { name });
}
