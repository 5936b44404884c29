import { after, ifReported, MINUTES, type Backend } from "../backend";
import { takesGeminiOptions } from "./gemini";

const example = "gemini --acp";

export const acp: Backend = {
  label: "ACP agent",
  example,
  remedy: `Name an agent that speaks ACP, as in --worker acp --command "${example}".`,
  ceilings: {
    calls: after("A call that asks permission is refused past the cap. Others end it once seen."),
    minutes: MINUTES,
    usd: ifReported("The protocol leaves cost optional."),
    tokens: ifReported("Gemini CLI reports each response. Others may report only at their end."),
    edits: ifReported(
      "Refused if the agent asks permission. Any other write is caught before the merge.",
    ),
  },
  shortfall:
    "An ACP agent has no turn limit, and keeps all its tools, an author's shell included. Skills reach it by name.",
  describeMcp(choice, command = "") {
    if (choice !== "off") return "Those that the agent starts by itself";
    return takesGeminiOptions(command)
      ? "None"
      : "Those that the agent starts by itself: ACP cannot turn them off";
  },
  load: () => import("./session"),
};
