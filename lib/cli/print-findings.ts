import type { Validation } from "../pages/validate";
import type { Finding } from "../plan/finding";
import { inert } from "../text/inert";
import { plural } from "../text/plural";
import { progressOf } from "../view/task-list";
import { styled } from "./output";

export function waveLines(waves: string[][]): string[] {
  return waves.map((ids, index) =>
    inert(`  Wave ${index + 1}: ${plural(ids.length, "worker")} (${ids.join(", ")})`),
  );
}

export function findingLines(findings: readonly Finding[]): string[] {
  return findings.map(({ severity, code, line, message, remedy }) => {
    const label = styled(severity === "error" ? "red" : "yellow", `${severity} ${code}`);
    const place = line === undefined ? "" : ` (line ${line})`;
    return `  ${label}${place}: ${inert(message)}\n    ${styled("dim", remedy)}`;
  });
}

export function describeValidation({
  file,
  format,
  ok,
  waves,
  owns,
  findings,
  tasks,
}: Validation): string {
  const verdict = ok ? styled("green", "valid") : styled("red", "invalid");
  const ownership = waveLines(waves).flatMap((line, index) => [
    line,
    ...(waves[index] ?? []).map((id) =>
      styled("dim", `    ${id}: ${owns[id]?.join(", ") || "no files"}`),
    ),
  ]);
  const heading = `${styled("bold", file)}: ${verdict}${format ? ` ${format}` : ""}`;
  const end = ok && waves.length === 0 ? ", so there is nothing to run" : "";
  const progress = tasks ? [`  ${progressOf(tasks)}${end}.`] : [];
  return [heading, ...progress, ...ownership, ...findingLines(findings)].join("\n");
}
