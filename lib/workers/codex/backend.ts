import { after, GUARDED, type Backend } from "../backend";
import { ask, type Fault } from "../probe";
import { findLogin } from "./login";
import { trusts } from "./settings";

const install = "npm install -g @openai/codex";

export const codex: Backend = {
  label: "Codex",
  install,
  program: { logIn: "codex login", findLogin, probeOwnSandbox, checkRules: trusts },
  remedy: `Install it with "${install}", then run "codex login".`,
  ceilings: {
    ...GUARDED,
    usd: { enforced: "no", note: "Codex reports no cost. Cap its tokens instead." },
    tokens: after("It ends soon after the response that passes the cap."),
  },
  shortfall:
    "Codex has no turn limit, and of an agent's tools it can only do without the shell. Skills reach it by name.",
  describeMcp: (choice) => (choice === "off" ? "None" : "Yours, as in your checkout"),
  load: () => import("./session"),
};

/** On Linux it is bubblewrap too, of which Codex brings a copy. */
async function probeOwnSandbox(): Promise<Fault | null> {
  if (process.platform === "darwin") return null;
  const { ok, complaint } = await ask("codex", "sandbox", "--", "true");
  return ok ? null : { reason: `Codex's own sandbox cannot start: ${complaint}` };
}
