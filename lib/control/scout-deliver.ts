import { mkdir, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { slugOf } from "../text/slug";
import { amendRun } from "./amend";
import { replacePlanText } from "./edit-save";
import { prepareScout } from "./scout";
import { writeChoices } from "../store/choices";
import { readPlan } from "../formats/read-plan";
import { isExplained } from "../plan/user-error";
import { advance, notice, type Scout } from "../scout/record";

/** Puts the plan where the person asked for it. Returns why it could not, if so. */
export async function deliver(scout: Scout, text: string): Promise<string | null> {
  const { revises, output, repo } = scout;
  try {
    if (revises?.run) {
      const { id, revision } = revises.run;
      await amendRun(id, { text, flags: {} }, { by: scout.by, revision });
      await advance(scout.id, { file: null, run: id });
    } else if (revises) {
      const saved = await replacePlanText(repo.dir, revises, text, scout.by);
      await advance(scout.id, { file: revises.file, run: saved.run });
      if (saved.notice) await notice(scout.id, saved.notice);
    } else {
      const file = await (output ? create(output, text) : createUnderFreeName(repo.dir, text));
      await advance(scout.id, { file });
      await passOnWorker(scout, file);
    }
    return null;
  } catch (error) {
    if (!isExplained(error) && !(error instanceof Error && "syscall" in error)) throw error;
    return `The plan could not be written. ${error.message}`;
  }
}

/** Where a run would have no worker, the one that was chosen for the scout need not be typed again. */
async function passOnWorker({ by, repo, flags }: Scout, file: string): Promise<void> {
  if (by !== "dashboard" || (await prepareScout(repo.dir, {}).catch(() => null))) return;
  const { worker, command, model } = flags;
  await writeChoices(repo.dir, file, {
    worker,
    ...(command && { command }),
    ...(model && { model }),
  });
}

async function create(file: string, text: string): Promise<string> {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, text, { flag: "wx" });
  return realpath(file);
}

async function createUnderFreeName(repoDir: string, text: string): Promise<string> {
  // The scout chose the slug, so only its letters and digits reach the path.
  const slug = slugOf(readPlan(text).plan?.name ?? "", 60) || "plan";
  for (let number = 1; ; number += 1) {
    const name = `IMPL-${slug}${number === 1 ? "" : `-${number}`}.yaml`;
    try {
      return await create(path.join(repoDir, "docs", "IMPL", name), text);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code !== "EEXIST" || syscall !== "open") throw error;
    }
  }
}
