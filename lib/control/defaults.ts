import path from "node:path";
import { CONFIG_FILE } from "../draft/config";
import { detectedSettings } from "../draft/detected";
import { draftOf, surroundingsOf } from "../draft/draft";
import { inTurn } from "../draft/in-turn";
import { optionsFrom } from "../draft/ranking";
import { requireRepository } from "../draft/repos";
import { writeConfig } from "../draft/write-config";
import { latestProposal } from "../run/run";
import { FIELDS, type Typed } from "../settings/fields";
import type { Options } from "../settings/settings";
import { clearChoices, readChoices, writeChoices } from "../store/choices";
import { loadRun } from "../store/runs";
import { changesOf } from "./choose";
import { admitPlanPath, admitRepository } from "./plans";
import type { PlanAddress } from "./review";

/** Moves a plan's choices into the config, where every plan of the repository gets them. */
export function saveAsDefaults({ repoDir, file }: PlanAddress): Promise<void> {
  return inTurn(async () => {
    const real = await admitPlanPath(repoDir, file);
    const here = await surroundingsOf(repoDir);
    const { ranked, detected } = await draftOf(here, real);
    const shown = shownAmong(optionsFrom(ranked, "detected", "open", "run", "choice"));
    // In the config, no checks at all would also take away those of every other plan.
    const declined = detected.check && shown.check?.length === 0 && { check: undefined };
    await writeDefaults(repoDir, { ...shown, ...declined }, ranked.options);
    // Without its choice, a setting that `open` was given would go back to that.
    const moved = Object.keys(shown).filter((key) => !(key in here.open));
    await writeChoices(repoDir, real, Object.fromEntries(moved.map((key) => [key, undefined])));
  });
}

export async function saveRunAsDefaults(id: string): Promise<void> {
  const { repos, flags } = latestProposal(await loadRun(id));
  await inTurn(async () => {
    const { config } = await surroundingsOf(repos[0].dir);
    const repo = [...(config.repo ?? []), ...(flags.repo ?? [])];
    await writeDefaults(repos[0].dir, savableFlags(flags), { repo });
  });
}

/** A run freezes the environment among its flags, and that is nobody's default. */
export function savableFlags({ sandbox, ...flags }: Options): Options {
  return shownAmong(sandbox && !process.env.WAVEGATE_SANDBOX ? { ...flags, sandbox } : flags);
}

export function shownAmong(options: Options): Options {
  const entries = Object.entries(options).filter(([name]) =>
    FIELDS.some(({ key }) => key === name),
  );
  return Object.fromEntries(entries);
}

/** Folders add to the config's, where every other setting replaces it. */
function writeDefaults(repoDir: string, changes: Options, { repo = [] }: Options): Promise<void> {
  const byName = new Map(repo.map((pair) => [pair.split("=")[0], pair]));
  return writeConfig(repoDir, changes.repo ? { ...changes, repo: [...byName.values()] } : changes);
}

/** What was detected or typed into the Settings page, and is not saved. `undefined` removes a key. */
export async function unsavedSettings(repoDir: string): Promise<Options> {
  const choices = (await readChoices(repoDir)).filter(({ plan }) => plan === configOf(repoDir));
  const detected = await detectedSettings(await requireRepository(repoDir));
  return { ...detected, ...Object.fromEntries(choices.map(({ key, value }) => [key, value])) };
}

export async function chooseForConfig(repoDir: string, typed: Typed): Promise<void> {
  await admitRepository(repoDir);
  await writeChoices(repoDir, configOf(repoDir), changesOf(typed, {}));
}

export function settleSettings(repoDir: string, how: "save" | "discard"): Promise<void> {
  return inTurn(async () => {
    await admitRepository(repoDir);
    if (how === "save") await writeConfig(repoDir, await unsavedSettings(repoDir));
    await clearChoices(repoDir, configOf(repoDir));
  });
}

function configOf(repoDir: string): string {
  return path.join(repoDir, CONFIG_FILE);
}
