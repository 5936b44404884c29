import { isDeepStrictEqual } from "node:util";
import { unsavedSettings } from "../control/defaults";
import { admitRepository, listRepositories } from "../control/plans";
import { layered, readConfig } from "../draft/config";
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
  // A repository without a commit has no manifests to read.
  const offers = await resolveRepos(await requireRepository(repoDir), emptyPlan("impl"), {}).then(
    ([repo]) => openOffers(repo, options, false),
    () => ({}),
  );
  const setup = await setupOf({ options, origins: {}, offers });
  for (const key of changed) Object.assign(setup.fields[key] ?? {}, { origin: "Not saved" });
  const isFirst = Object.keys(config).length === 0;
  return { repoDir, setup: { ...setup, isFirst, unsaved: changed.length }, stamp };
}
