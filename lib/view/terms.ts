import type { Plan } from "../plan/plan";
import { FIELDS, type Field } from "../settings/fields";
import type { Settings } from "../settings/settings";
import { policyTerms } from "./policy-terms";
import { SANDBOX_MARKS, type Terms } from "./review";
import type { Mark } from "./states";

/** One thing that an approval covers, for the page and the terminal alike. */
export interface Term {
  label: string;
  mark?: Mark;
  text?: string;
  /** Its text is a path or a hash. */
  mono?: boolean;
  note?: string;
  /** It holds as anyone would expect, so the terminal leaves it out. */
  routine?: boolean;
}

/** What a run has frozen for one row of the settings' table. */
export function frozenValues(settings: Settings, { key }: Field): string[] {
  const value: unknown = Reflect.get(settings, key);
  return [value].flat().flatMap((one) => (one === true ? "on" : one ? String(one) : []));
}

/** The run's terms, and then each worker's. Its commands are listed by `commandsOf`. */
export function termGroups(
  { repos, settings, remote, workers, hash }: Terms,
  plan: Plan,
): Term[][] {
  const sandbox = SANDBOX_MARKS[settings.sandbox.level];
  const general: (Term | false)[] = [
    ...repos.map(({ label, base, baseBranch, baseSubject, branch }) => ({
      label: "Base",
      text: `${label} ${baseBranch ?? "(detached)"} at ${base.slice(0, 10)}: ${baseSubject}`,
      note: `Waves collect on ${branch || "a new branch"}. Uncommitted changes are not included, and stay untouched.`,
    })),
    ...remote.map(([label, text]) => ({ label, text })),
    {
      label: "Commits",
      text: "Wavegate's commits skip your git hooks and signing. A squashed landing makes one ordinary commit with both.",
    },
    {
      label: "Sandbox",
      mark: sandbox,
      note: `${sandbox.note} ${settings.sandbox.reason ?? ""}`.trim(),
    },
    ...policyTerms(settings),
    ...FIELDS.filter(({ term }) => term).map((field) => {
      const values = frozenValues(settings, field).map((value) => field.choices?.[value] ?? value);
      return (
        values.length > 0 && {
          label: field.label,
          text: values.join(", "),
          mono: field.kind === "list",
        }
      );
    }),
    Boolean(plan.dossier.history?.reports.length) && {
      label: "History",
      text: "The plan records an earlier run. This one starts afresh.",
    },
    { label: "Plan hash", text: hash.slice(0, 12), mono: true, routine: true },
  ];
  return [
    general.flatMap((term) => term || []),
    ...workers.map(({ label, facts, ceilings }) => [
      { label: "Worker", text: label },
      ...facts.map(([label, text]) => ({ label, text })),
      ...ceilings.map(({ name, mark, note }) => ({
        label: name,
        mark,
        note,
        routine: mark.tone === "ok" || mark.tone === "info",
      })),
    ]),
  ];
}
