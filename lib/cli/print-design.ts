// What a gate shows of a design: its own questions, and the steps that are about to run.
import { inert } from "../text/inert";
import type { GateQuestion } from "../view/design/gate-questions";
import type { StepAhead } from "../view/design/steps-ahead";
import { commandLine } from "./command-line";
import { lines, styled, word } from "./output";
import { describeWays, indent, type Way } from "./print-gate";

const SOURCE_LINES = 200;

export function describeGateQuestions(
  run: string,
  command: "approve" | "continue",
  questions: GateQuestion[],
): string {
  const answering = (text: string): string => commandLine(run, command, "--answer", text);
  const parts = questions.flatMap(({ id, text, answer }) => {
    const asked = [styled("bold", `The plan stops here for ${id}:`), indent(inert(text))];
    if (!answer) return asked;
    const { earlier, choices, hint } = answer;
    const ways = choices.map(({ text, runs }): Way => [
      inert(answering(word(text))),
      `Runs ${runs.join(", ")}`,
    ]);
    return [
      ...asked,
      earlier && indent(inert(`Unless you give another, your earlier answer stands: ${earlier}`)),
      describeWays([...ways, [answering('"…"'), hint]]),
    ];
  });
  return lines(...parts);
}

export function describeStepAhead(run: string, step: StepAhead): string {
  const { node, path, source, origin, standing, note, isNext } = step;
  const code = isNext || note ? source.trimEnd().split(/\r?\n/) : [];
  const more = code.length - SOURCE_LINES;
  return lines(
    styled("bold", `The step ${node} is still to run. ${origin}, in ${path}:`),
    ...code.slice(0, SOURCE_LINES).map((line) => `  │ ${inert(line)}`),
    code.length === 0 && "  A later gate shows its source.",
    more > 0 && `  The file has ${more} more lines.`,
    note && indent(inert(`Its author was told: ${note}`)),
    `  ${standing}`,
    describeWays([[commandLine(run, "retry", word(node), '--note "…"'), "Send it back"]]),
  );
}
