import type { Question } from "../run/questions";
import { inert } from "../text/inert";
import { commandFor, commandLine } from "./command-line";
import { styled, word } from "./output";
import { describeWays, indent, type Way } from "./print-gate";

/** What a live worker waits for, and the commands that let it go on. */
export function describeLiveQuestion(run: string, { node, text, files }: Question): string {
  const ways: Way[] = [
    [commandLine(run, "say", word(node), '"…"'), "Answer it"],
    ...files.map((file): Way => [
      commandFor(run, { kind: "grant", node, paths: [file] }),
      "Let it change that file",
    ]),
    [commandLine(run, "stop", word(node)), "Stop only this worker"],
  ];
  return [styled("bold", `${node} asks:`), indent(inert(text)), describeWays(ways)].join("\n");
}
