import { sameValue } from "../run/amendment";
import type { SettingKey } from "../settings/fields";
import type { Options } from "../settings/settings";
import type { Choice } from "../store/choices";
import { layered } from "./config";

export type Origin = "detected" | "config" | "open" | "run" | "choice" | "environment" | "flag";

/** Everything that may set an option, the lowest first. */
export interface Sources {
  config: Options;
  /** The flags of `open`, in the dashboard that was given them. */
  open: Options;
  choices: Choice[];
  /** The flags of the plan's run that still awaits approval, and when it last changed. */
  waiting?: { flags: Options; at: number };
  environment: Options;
  flags: Options;
}

export interface Ranked {
  /** All that ranks above the config, as a run freezes it. */
  flags: Options;
  /** With the config. */
  options: Options;
  origins: Partial<Record<SettingKey, Origin>>;
}

export function rank({ config, open, choices, waiting, environment, flags }: Sources): Ranked {
  const origins: Ranked["origins"] = {};
  const note = (origin: Origin, options: Options): Options => {
    for (const key of Object.keys(options) as SettingKey[]) origins[key] = origin;
    return options;
  };
  note("config", config);
  note("open", open);

  // Between a choice and a waiting run's flag, the later word holds.
  const kept: Record<string, unknown> = {};
  const carried: Options = { ...waiting?.flags };
  for (const { key, value, chosenAt } of choices) {
    const isOverruled = key in carried && chosenAt < (waiting?.at ?? 0);
    if (isOverruled && !sameValue(carried[key], value)) continue;
    delete carried[key];
    if (value !== undefined) kept[key] = value;
  }
  const chosen = { ...note("run", carried), ...note("choice", kept) };

  // A flag beats the environment, even one that only gives the dashboard a default.
  const imposed = Object.entries(environment).filter(([key]) => !(key in open));
  const above = [
    open,
    chosen,
    note("environment", Object.fromEntries(imposed)),
    note("flag", flags),
  ].reduce(layered, {});
  if (flags.command !== undefined) origins.worker = "flag";
  return { flags: above, options: layered(config, above), origins };
}

/** What was detected serves only where nothing else has a say. */
export function overDetected({ flags, options, origins }: Ranked, detected: Options): Ranked {
  const filled = Object.keys(detected).map((key) => [key, "detected"]);
  return {
    flags: { ...detected, ...flags },
    options: { ...detected, ...options },
    origins: { ...(Object.fromEntries(filled) as Ranked["origins"]), ...origins },
  };
}

/** The options in force that come from one of `wanted`. */
export function optionsFrom({ flags, origins }: Ranked, ...wanted: Origin[]): Options {
  const entries = Object.entries(flags).filter(([key]) =>
    wanted.includes(origins[key as SettingKey] ?? "config"),
  );
  return Object.fromEntries(entries);
}
