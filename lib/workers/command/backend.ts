import { after, ifReported, MINUTES, type Backend } from "../backend";

export const command: Backend = {
  label: "Command",
  remedy: "Name any program with --command.",
  ceilings: {
    calls: ifReported("A command that reports no calls is bound by time alone."),
    minutes: MINUTES,
    usd: ifReported("Only the cost that the command prints is counted."),
    tokens: ifReported("Only the tokens that the command prints are counted."),
    edits: after("A change outside its files is caught before the merge."),
  },
  shortfall:
    "The command worker gets a node's role, model and effort, but not its agent's prompt, tools, skills or turn limit.",
  load: () => import("./session"),
};
