import { after, GUARDED, type Backend } from "../backend";

const install = "npm install -g @openai/codex";

export const codex: Backend = {
  label: "Codex",
  install,
  remedy: `Install it with "${install}", then run "codex login".`,
  ceilings: {
    ...GUARDED,
    usd: { enforced: "no", note: "Codex reports no cost. Cap its tokens instead." },
    tokens: after("It ends soon after the response that passes the cap."),
  },
  shortfall:
    "Codex has no turn limit, and of an agent's tools it can only do without the shell. Skills reach it by name.",
  load: () => import("./session"),
};
