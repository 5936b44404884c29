import { closest, distance } from "fastest-levenshtein";
import type { Finding } from "../plan/finding";
import { partOf, type Path, type Source } from "./source/source";

/** What a finding is about: a place in the file or a known line, and perhaps a node. */
export interface Subject {
  path?: Path;
  line?: number;
  node?: string;
}

/** More than anyone reads, and a bound on what a broken file can make a page draw. */
const MAX_PER_KIND = 200;

/** Collects what is wrong with one file. */
export class Findings {
  private readonly found: Finding[] = [];
  private readonly counts = new Map<string, number>();

  constructor(readonly source: Source) {}

  error(code: string, subject: Subject, message: string, remedy: string): void {
    this.add({ code, severity: "error", message, remedy }, subject);
  }

  warn(code: string, subject: Subject, message: string, remedy: string): void {
    this.add({ code, severity: "warning", message, remedy }, subject);
  }

  lineOf(path: Path): number {
    return partOf(this.source, path).place.line;
  }

  /** Errors first, then in the order of the file. */
  list(): Finding[] {
    return this.found.toSorted(
      (a, b) => a.severity.localeCompare(b.severity) || (a.line ?? 0) - (b.line ?? 0),
    );
  }

  private add(finding: Finding, { path = [], line = this.lineOf(path), node }: Subject): void {
    const kind = `${finding.severity} ${finding.code}`;
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    if (count <= MAX_PER_KIND) this.found.push({ ...finding, line, ...(node && { node }) });
  }
}

/** `Did you mean "x"? `, when one of `known` is near enough to be what was meant. */
export function suggestion(written: string, known: readonly string[]): string {
  if (known.length === 0 || written.length > 100) return "";
  const nearest =
    known.find((name) => name.toLowerCase() === written.toLowerCase()) ??
    known.find((name) => written.length > 3 && name.startsWith(written)) ??
    closest(written, known);
  const isNear =
    nearest.toLowerCase().startsWith(written.toLowerCase().slice(0, 3)) ||
    distance(written, nearest) <= Math.min(written.length - 1, Math.max(2, written.length / 3));
  return isNear ? `Did you mean "${nearest}"? ` : "";
}
