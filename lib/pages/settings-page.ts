import { isDeepStrictEqual } from "node:util";
import { unsavedSettings } from "../control/defaults";
import { admitRepository, listRepositories } from "../control/plans";
import { layered, readConfig } from "../draft/config";
import { detectedSettings } from "../draft/detected";
import { requireRepository, resolveRepos } from "../draft/repos";
import { emptyPlan } from "../formats/reading";
import type { SettingKey } from "../settings/fields";
import type { Options } from "../settings/settings";
import type { Setup } from "../view/setup";
import { choicesStamp } from "./plan-page";
import { openOffers, setupOf } from "./setup";

export interface SettingsPage {
  repoDir: string;
  setup: Setup;
  stamp: string;
}

/** The config, with what was typed over it and is not saved yet. */
export async function settingsPage(wanted: string | undefined): Promise<SettingsPage> {
  const repoDir = wanted ?? (await listRepositories())[0] ?? "";
  await admitRepository(repoDir);
  const stamp = await choicesStamp(repoDir);
  const [config, typed] = await Promise.all([readConfig(repoDir), unsavedSettings(repoDir)]);
  const options: Options = layered({ ...config, ...typed }, {});
  const changed = (Object.keys(typed) as SettingKey[]).filter(
    (key) => !isDeepStrictEqual(typed[key], config[key]),
  );
  const repo = await requireRepository(repoDir);
  // A repository without a commit has no manifests to read.
  const offers = await resolveRepos(repo, emptyPlan("impl"), {}).then(
    ([at]) => openOffers(at, options, false),
    () => ({}),
  );
  const setup = await setupOf({ options, origins: {}, offers });
  const detected = await detectedSettings(repo);
  for (const key of changed) {
    const filledIn = isDeepStrictEqual(typed[key], detected[key]);
    Object.assign(setup.fields[key] ?? {}, {
      filledIn,
      origin: filledIn ? "Detected" : "Not saved",
    });
  }
  const isFirst = Object.keys(config).length === 0;
  return { repoDir, setup: { ...setup, isFirst, unsaved: changed.length }, stamp };
}
