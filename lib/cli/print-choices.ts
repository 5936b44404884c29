import type { Options } from "../settings/settings";
import { flagOf, type SettingKey } from "../view/setup";
import { word } from "./output";

export function describeChoices(choices: Options, detected: Options): string {
  return [
    listed("Using what you chose for this plan earlier.", choices),
    listed("Using what was detected, as this plan's review showed it.", detected),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Each as the flag that would set it, since that is also how to overrule it. */
function listed(lead: string, options: Options): string {
  const lines = Object.entries(options).flatMap(([key, value]) => {
    const flag = flagOf(key as SettingKey);
    const values = [value].flat().filter((one) => one !== null && one !== "" && one !== false);
    if (values.length === 0) return `no ${flag}`;
    return values.map((one) => (one === true ? flag : `${flag} ${word(String(one))}`));
  });
  if (lines.length === 0) return "";
  return `${[`${lead} A flag overrules each:`, ...lines].join("\n  ")}\n`;
}
