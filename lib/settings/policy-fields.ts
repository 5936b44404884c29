import type { Field } from "./field";
import { MODES, type Mode } from "./policies";

export const MODE_WORDS: Record<Mode, { name: string; about: string }> = {
  strict: {
    name: "Strict",
    about: "Any stray file, failed check or usage limit stops the run. You read every wave.",
  },
  assisted: {
    name: "Assisted",
    about:
      "Workers take free files, ask you questions and get one try at a failed check. Usage limits are waited out. You read every wave.",
  },
  unattended: {
    name: "Unattended",
    about:
      "Like Assisted, and a wave that passes its checks with no surprise goes on by itself. You read it all before landing.",
  },
};

export const POLICY_FIELDS: Field[] = [
  {
    key: "mode",
    group: "policies",
    label: "Mode",
    kind: "choice",
    choices: Object.fromEntries(MODES.map((mode) => [mode, MODE_WORDS[mode].name])),
  },
  {
    key: "claim",
    group: "policies",
    label: "Claims",
    hint: "What a worker may take if nobody else in its wave has it.",
    kind: "choice",
    choices: { off: "Nothing", tests: "Its tests, snapshots and lockfiles", free: "Any free file" },
  },
  {
    key: "protect",
    group: "policies",
    label: "Protected paths",
    hint: "Never claimed, like CI workflows, hooks and agents' settings.",
    kind: "list",
    term: true,
  },
  {
    key: "repairs",
    group: "policies",
    label: "Repairs",
    scope: "per wave",
    hint: "How often a failed check goes back to whoever broke it.",
    kind: "number",
  },
  {
    key: "askMinutes",
    group: "policies",
    label: "Questions",
    scope: "minutes",
    hint: "How long a worker waits for your answer. With 0, it cannot ask.",
    kind: "number",
  },
  {
    key: "waitForLimit",
    group: "policies",
    label: "Wait out usage limits",
    hint: "The run goes on when the limit resets.",
    kind: "switch",
  },
  {
    key: "auto",
    group: "policies",
    label: "Pass clean gates",
    hint: "Only where checks ran and passed, with no surprise.",
    kind: "switch",
  },
];
