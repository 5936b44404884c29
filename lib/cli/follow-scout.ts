import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Scout } from "../scout/record";
import {
  loadScout,
  roundEntries,
  shownDraft,
  summariseScout,
  type ScoutSummary,
} from "../pages/scouts";
import { inert } from "../text/inert";
import { plural } from "../text/plural";
import {
  leaveOnInterrupt,
  lines,
  paragraphs,
  printJson,
  styled,
  word,
  type Printing,
} from "./output";
import { findingLines, waveLines } from "./print-findings";

const POLL_MS = 60;
const CALL_WIDTH = 100;
const HAPPY = ["running", "planned", "stopped"];

/** Shows a scout's progress until it ends, then says what came of it. */
export async function followScout(
  id: string,
  options: Printing & { detach?: boolean },
): Promise<void> {
  const scout = await (options.detach ? loadScout(id) : untilEnded(id, options));
  const summary = summariseScout(scout);
  if (options.json) printJson(summary);
  else console.log(describe(scout, summary));
  process.exitCode = HAPPY.includes(scout.state) ? 0 : 1;
}

function inBackground(id: string): string {
  return `The scout goes on in the background.\n  wavegate scout --follow ${id}\n  wavegate scout --stop ${id}`;
}

async function untilEnded(id: string, { json }: Printing): Promise<Scout> {
  const stay = leaveOnInterrupt(inBackground(id));
  const offsets: number[] = [];
  for (;;) {
    const scout = await loadScout(id);
    if (!json) await printProgress(scout, offsets);
    if (scout.state !== "running") {
      stay();
      return scout;
    }
    await sleep(POLL_MS);
  }
}

/** `offsets` holds how far each round's transcript has been printed. */
async function printProgress({ id, rounds }: Scout, offsets: number[]): Promise<void> {
  for (const [index, { role }] of rounds.entries()) {
    if (offsets[index] === undefined) {
      const returned = role === "scout" ? rounds[index - 1]?.findings : undefined;
      const errors = returned?.filter(({ severity }) => severity === "error") ?? [];
      findingLines(errors).forEach((line) => console.log(line));
      console.log(styled("bold", role === "critic" ? "Critic" : `Draft ${index + 1}`));
    }
    const { entries, next } = await roundEntries(id, index, offsets[index] ?? 0);
    offsets[index] = next;
    for (const entry of entries) {
      if (entry.type === "notice") console.log(styled("yellow", `  ${entry.text}`));
      if (entry.type !== "call") continue;
      const call = `${entry.name} ${entry.input}`.replace(/\s+/g, " ").slice(0, CALL_WIDTH);
      console.log(styled("dim", `  ${call}`));
    }
  }
}

function describe(scout: Scout, summary: ScoutSummary): string {
  const { revises, ceiling, request, material, repo } = scout;
  const { state, reason, file, draft, critic, discarded, calls, usd, run } = summary;
  if (state === "running") return inBackground(summary.scout);
  const shown = (target: string): string => {
    const relative = path.relative(process.cwd(), target);
    return word(relative.startsWith("..") ? target : relative);
  };
  const patch = draft ? null : shownDraft(scout).patch;
  const objections = critic?.reviews.flatMap(({ node, issues }) =>
    issues.map((issue) => `  ${node}: ${issue}`),
  );
  const parts = [
    file && [styled("bold", summary.title ?? ""), ...waveLines(summary.waves)].join("\n"),
    file && !revises && inert(summary.assessment ?? "").trim(),
    patch === "" ? "The scout changed nothing." : patch && inert(patch).trimEnd(),
    critic &&
      inert([`Critic: ${critic.verdict}. ${critic.summary}`, ...(objections ?? [])].join("\n")),
    findingLines(summary.findings).join("\n"),
    discarded.length > 0 &&
      styled("yellow", `Changes in its worktree were discarded: ${discarded.join(", ")}`),
    ...summary.notices.map((notice) => styled("yellow", notice)),
    reason &&
      styled(
        state === "stopped" ? "bold" : "red",
        ceiling ? `${reason} (--max-${ceiling})` : reason,
      ),
    lines(
      `Spent: ${calls === null ? "calls unknown" : plural(calls, "call")}, ${usd === null ? "cost unknown" : `$${usd.toFixed(2)}`}.`,
      file && `Wrote ${shown(file)}.`,
      file && revises && `To take it back: wavegate undo ${shown(file)}`,
      draft && `Its last draft is kept in ${shown(draft)}.`,
      state === "not-suitable" &&
        !revises &&
        material?.kind === "list" &&
        `To run the list as written: wavegate run ${shown(path.resolve(repo.dir, material.name))}`,
      state === "not-suitable" &&
        !revises &&
        material?.kind !== "list" &&
        `To give it to one worker: wavegate do ${material ? `--scout ${summary.scout}` : word(request)}`,
      state === "planned" &&
        file &&
        `Next: wavegate ${run ? `status ${run}` : `run ${shown(file)}`}`,
    ),
  ];
  return `\n${paragraphs(...parts)}`;
}
