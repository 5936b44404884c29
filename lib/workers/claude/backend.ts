import { after, GUARDED, type Backend } from "../backend";
import { findLogin } from "./login";
import { probeOwnSandbox } from "./sandbox";
import { localSettings } from "./settings";

// From npm 12 on, its install script is skipped unless allowed, which leaves only a stub.
const install =
  "npm install -g @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code";
const spend = after("It ends with the model response that passes the cap.");

export const claude: Backend = {
  label: "Claude Code",
  install,
  program: { logIn: "claude auth login", findLogin, probeOwnSandbox, checkRules: localSettings },
  remedy: `Install it with "${install}", then run "claude" to log in.`,
  ceilings: { ...GUARDED, usd: spend, tokens: spend },
  describeMcp: (choice) => (choice === "on" ? "Yours, as in your checkout" : "None"),
  load: () => import("./session"),
};
