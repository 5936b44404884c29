import type { Proposal } from "../run/proposal";
import { modeOf, policiesOf, policyKeys } from "../settings/policies";
import { MODE_WORDS } from "../settings/policy-fields";
import type { Settings } from "../settings/settings";
import { plural } from "./format";

interface PolicyTerm {
  label: string;
  text: string;
  note?: string;
  routine?: boolean;
}

const CLAIMS = {
  tests: "A worker may take the tests, snapshots and lockfiles of its own files, if they are free.",
  free: "A worker may take any file that nobody else in its wave has, unless it is protected.",
};

const REMOTE_CLAIMS =
  "On a remote worker, the guard cannot grant a file and refuses the edit. What is written through a shell is still claimed afterwards.";

/** What an approval lets the run decide without a person. */
export function policyTerms(settings: Settings): PolicyTerm[] {
  const policies = policiesOf(settings);
  const { claim, repairs, askMinutes, waitForLimit, auto } = policies;
  const mode = modeOf(policies);
  if (mode === "strict") {
    const { name, about } = MODE_WORDS.strict;
    return [{ label: "Mode", text: name, note: about, routine: true }];
  }
  const terms: (PolicyTerm | false)[] = [
    { label: "Mode", text: mode ? MODE_WORDS[mode].name : "Your own mix" },
    claim !== "off" && {
      label: "Claims",
      text: CLAIMS[claim] + (settings.temporal ? ` ${REMOTE_CLAIMS}` : ""),
    },
    repairs > 0 && {
      label: "Repairs",
      text: `A failed check goes back to the worker that surely broke it, ${repairs === 1 ? "once" : `up to ${repairs} times`} per wave.`,
    },
    askMinutes > 0 && {
      label: "Questions",
      text: `A worker${settings.temporal ? " on this machine" : ""} waits ${plural(askMinutes, "minute")} for your answer.${settings.temporal ? " A remote one cannot ask." : ""}`,
    },
    waitForLimit && {
      label: "Usage limits",
      text: "The run waits, and goes on when the limit resets. Only Claude Code and Codex name that time; without it, the run stops.",
    },
    auto && {
      label: "Gates",
      text: "Passed without you where checks ran and passed, with no surprise. Never a design's own gate, and never the landing.",
    },
  ];
  return terms.filter((term) => term !== false);
}

/** The repository has no config, and nothing has been said about how much to stop. */
export function recommendsAssisted({ config, flags, settings }: Proposal): boolean {
  const isChosen = Object.keys(policyKeys.shape).some((key) => key in flags);
  return Object.keys(config).length === 0 && !isChosen && modeOf(policiesOf(settings)) === "strict";
}
