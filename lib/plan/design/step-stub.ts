import { sampleCommand, type Step } from "./authored-step";

/** The format's own marker, so that either tool knows the other's stubs. */
export const STUB_MARKER = "ARBEITSPLAN-STUB";

const UNWRITTEN = "This step has not been written yet.";

const TEMPLATES: Record<string, { comment: string; body: string }> = {
  shell: { comment: "#", body: `echo "${UNWRITTEN}" >&2\nexit 2` },
  powershell: { comment: "#", body: `[Console]::Error.WriteLine("${UNWRITTEN}")\nexit 2` },
  ruby: { comment: "#", body: `warn "${UNWRITTEN}"\nexit 2` },
  node: { comment: "//", body: `console.error("${UNWRITTEN}");\nprocess.exit(2);` },
  python: {
    comment: "#",
    body: `import sys\n\nprint("${UNWRITTEN}", file=sys.stderr)\nsys.exit(2)`,
  },
};

/** What a finished step must do, one demand a line. */
export function contractLines(step: Step): string[] {
  const { script, sample } = step;
  return [
    `The run calls it as: ${script.command}`,
    `There it may exit with: ${script.expectExit.join(", ")}`,
    `It is verified with: ${sampleCommand(step)}`,
    `There it must exit with: ${sample.expectExit.join(", ")}`,
    script.parse === "json"
      ? `It prints one JSON object, and nothing else, that fits: ${JSON.stringify(step.outputSchema)}`
      : "Only its exit status counts.",
    "It takes positional arguments, and uses only the standard library.",
  ];
}

/** A file that states the contract and fails. */
export function stubOf(step: Step): string {
  const { comment, body } = TEMPLATES[step.runtime] ?? { comment: "#", body: "" };
  const lines = [
    `${STUB_MARKER}: replace this whole file, this line included.`,
    `Purpose: ${step.purpose}`,
    ...contractLines(step),
  ];
  // Whatever any of the languages takes for a line's end would let the design's text out as code.
  const comments = lines.map(
    (line) => `${comment} ${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")}`,
  );
  return `${comments.join("\n")}\n\n${body}\n`;
}
