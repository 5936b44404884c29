import { activitiesOf, type Activity } from "../pages/activity";
import { inert } from "../text/inert";
import { formatDuration } from "../view/format";
import { styled, type Printing } from "./output";

const POLL_MS = 300;
/** A command that ends sooner is not worth a line. */
const WORTH_TELLING_MS = 1_000;
const AGAIN_MS = 30_000;
/** Blame can run a quick check dozens of times. */
const LONGEST_SILENCE_MS = 5_000;
const LONGEST_COMMAND = 80;

const PURPOSES: Record<string, string> = {
  baseline: "Checking the base",
  wave: "Checking the merged wave",
  additions: "Checking the edited or updated result",
  workspace: "Preparing the workspace",
  landing: "Checking what would land",
};

function describeActivity({ owner, step, command, since }: Activity, now: number): string {
  const trial = /^blame-(\d+)$/.exec(owner.name)?.[1];
  const purpose = trial ? `Finding the cause, run ${trial}` : (PURPOSES[owner.name] ?? "Checking");
  const [first = ""] = command.split("\n");
  const short = first.slice(0, LONGEST_COMMAND);
  const kind = ["install", "set-up", "acceptance"].includes(step) ? `${step}, ` : "";
  const time = formatDuration(Math.max(1000, Math.round((now - since) / 1000) * 1000));
  const what = `${short}${short === command ? "" : "…"} (${kind}${time} so far)`;
  return inert(`${owner.kind === "node" ? owner.name : purpose}: ${what}`);
}

/** Returns what to say at each look: a long command once, and again while it lasts. */
export function narrator(start: number): (activities: Activity[], now: number) => string[] {
  const toldAt = new Map<string, number>();
  let spokeAt = start;
  return (activities, now) =>
    activities.flatMap((activity) => {
      const key = JSON.stringify(activity);
      const last = toldAt.get(key);
      const isDue =
        last === undefined
          ? now - activity.since >= WORTH_TELLING_MS || now - spokeAt >= LONGEST_SILENCE_MS
          : now - last >= AGAIN_MS;
      if (!isDue) return [];
      toldAt.set(key, (spokeAt = now));
      return describeActivity(activity, now);
    });
}

/** Says what a run is waiting for, until `work` is done. */
export async function withProgressOf<Result>(
  run: string,
  { json, say = console.log }: Printing & { say?: (line: string) => void },
  work: () => Promise<Result>,
): Promise<Result> {
  if (json) return work();
  const narrate = narrator(Date.now());
  let watching = true;
  const timer = setInterval(async () => {
    const activities = await activitiesOf(run);
    for (const line of watching ? narrate(activities, Date.now()) : [])
      say(`  ${styled("dim", line)}`);
  }, POLL_MS);
  try {
    return await work();
  } finally {
    watching = false;
    clearInterval(timer);
  }
}
