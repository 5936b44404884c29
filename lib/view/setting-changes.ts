import type { Proposal } from "../run/proposal";
import { FIELDS, textOf, type Field } from "../settings/fields";
import { policiesOf } from "../settings/policies";
import type { Options } from "../settings/settings";

type Terms = Pick<Proposal, "config" | "flags" | "settings">;

function wordsFor({ key, kind, choices }: Field, { config, flags, settings }: Terms): string {
  const values: Options = {
    ...config,
    ...flags,
    ...policiesOf(settings),
    worker: settings.worker.kind,
  };
  const text = textOf(values[key]);
  if (kind === "switch") return text === "true" ? "on" : "off";
  if (choices) return choices[text] ?? Object.values(choices)[0] ?? "";
  return text.replaceAll("\n", "; ") || "none";
}

/** What an amendment sets differently, beside the budget. A mode shows in what it sets. */
export function settingChanges(before: Terms, after: Terms): string[] {
  return FIELDS.filter(({ group, key }) => group !== "budget" && key !== "mode").flatMap(
    (field) => {
      const [from, to] = [wordsFor(field, before), wordsFor(field, after)];
      const name = [field.label, field.scope ?? []].flat().join(" ");
      return from === to ? [] : `${name}: ${from} → ${to}`;
    },
  );
}
