import { admitPlanPath } from "../control/plans";
import { textsOf } from "../control/undo";
import type { Run } from "../run/run";
import { savesOf } from "../store/saves";
import { formatAge } from "../view/format";

/** A text that a plan had before. */
export interface Version {
  label: string;
  text: string;
}

/** The newest comes first, and each text only once. */
function distinct(versions: Version[], current: string): Version[] {
  const seen = new Set([current]);
  return versions.toReversed().filter(({ text }) => !seen.has(text) && seen.add(text));
}

export async function fileVersions(
  repoDir: string,
  file: string,
  current: string,
): Promise<Version[]> {
  const versions = savesOf(await admitPlanPath(repoDir, file)).flatMap((save, index) => {
    const name = `save ${index + 1}, ${formatAge(Date.now() - save.at)}`;
    return [
      { label: `Before ${name}`, text: save.before },
      { label: `After ${name}`, text: save.text },
    ];
  });
  return distinct(versions, current);
}

export async function runVersions(run: Run, current: string): Promise<Version[]> {
  const versions = (await textsOf(run)).map(({ at, text }, index) => ({
    label: `Revision ${index + 1}, ${formatAge(Date.now() - at)}`,
    text,
  }));
  return distinct(versions, current);
}
