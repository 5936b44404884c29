import type { Options } from "../settings/settings";
import { flagOf, type SettingKey } from "../view/setup";
import { word } from "./output";

/** Each as the flag that would set it, since that is also how to overrule it. */
export function describeChoices(choices: Options): string {
  const lines = Object.entries(choices).flatMap(([key, value]) => {
    const flag = flagOf(key as SettingKey);
    const values = [value].flat().filter((one) => one !== null && one !== "" && one !== false);
    if (values.length === 0) return `no ${flag}`;
    return values.map((one) => (one === true ? flag : `${flag} ${word(String(one))}`));
  });
  const heading = "Using what you chose for this plan earlier. A flag overrules each:";
  return `${[heading, ...lines].join("\n  ")}\n`;
}
