import { wordsOf } from "../../plan/design/authored-step";
import { designGlobs, intersects, literalGlob } from "../../plan/glob";
import { listed } from "../../text/list";
import { suggestion, type Findings, type Subject } from "../findings";
import type { Step } from "./schema";
import type { Toolchain } from "./toolchains";

/** Whether a shell would run more than one program. It substitutes inside double quotes too. */
export function isChained(command: string): boolean {
  const unquoted = command.replace(/\\[^\n]|'[^']*'|"(?:\\[^]|[^"\\])*"/g, (quoted) =>
    quoted.startsWith('"') && /`|\$\(/.test(quoted.replace(/\\[^]/g, "")) ? "`" : "_",
  );
  return /[;|&`\n]|\$\(/.test(unquoted.trim());
}

/** Whether the command's program, without its folder, matches one of `patterns`. */
export function startsOneOf(command: string, patterns: string[]): boolean {
  const program = literalGlob(wordsOf(command)[0]?.split(/[/\\]/).at(-1) ?? "");
  return patterns.flatMap(designGlobs).some((glob) => intersects(glob, program, false));
}

export function checkStep(
  { runtime, command }: Step,
  toolchains: Map<string, Toolchain>,
  subject: Subject,
  findings: Findings,
): void {
  const toolchain = runtime === undefined ? undefined : toolchains.get(runtime);
  if (runtime !== undefined && !toolchain) {
    const remedy = `${suggestion(runtime, [...toolchains.keys()])}Name a known one, or declare it under "toolchains".`;
    findings.error("AP-SCRIPT-NO-RUNTIME", subject, `"${runtime}" is not a toolchain.`, remedy);
  }
  if (command === undefined) return;
  if (isChained(command) || wordsOf(command).length === 0) {
    const message = `"${command}" is not one plain command.`;
    findings.error(
      "AP-SCRIPT-NO-COMMAND",
      subject,
      message,
      "Close its quotes, and move any ; | & or substitution into a script.",
    );
  } else if (toolchain && !startsOneOf(command, toolchain.executables)) {
    const message = `"${command}" does not start a program of the ${runtime} toolchain.`;
    findings.error(
      "AP-SCRIPT-RUNTIME-MISMATCH",
      subject,
      message,
      `Start it with one of ${listed(toolchain.executables)}, or change its runtime.`,
    );
  }
}
