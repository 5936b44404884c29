import { after, GUARDED, type Backend } from "../backend";

const install = "npm install -g @anthropic-ai/claude-code";
const spend = after("It ends with the model response that passes the cap.");

export const claude: Backend = {
  label: "Claude Code",
  install,
  remedy: `Install it with "${install}", then run "claude" to log in.`,
  ceilings: { ...GUARDED, usd: spend, tokens: spend },
  load: () => import("./session"),
};
