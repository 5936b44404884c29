import { failedRequired, type CommandResult } from "../../plan/work";
import { currentStage, stageRun, type Run } from "../../run/run";
import { standingOfResult } from "../checked";
import { checkView } from "./checks";
import { allows, type Offer } from "./offers";
import { firstLines, type Surprise } from "./surprise";

/** What a check that failed before any work means for the run now. */
export function baselineSurprises(run: Run): Surprise[] {
  const red = failedRequired(run.baseline ?? []);
  if (red.length === 0) return [];
  if (!run.baselineWaived) {
    return [
      {
        tone: "danger",
        glyph: "cross",
        title: "The checks fail before any work",
        detail:
          "No worker has started. Waive this only if the first wave is meant to fix it: every wave " +
          "must still pass, and would be blocked by the same failure.",
        outputs: red.map((result) => checkView(run, result)),
        offers: stopRequiring(run, red),
      },
    ];
  }
  const listed = (results: CommandResult[]): Surprise["lines"] =>
    firstLines(results, ({ command }) => ({ path: command, text: "" }));
  const still = failingNow(run).filter((now) => red.some(({ command }) => command === now.command));
  if (still.length === 0) {
    const title = "The baseline was red, and was waived";
    return [{ tone: "neutral", glyph: "flag", title, lines: listed(red) }];
  }
  return [
    {
      tone: "warn",
      glyph: "flag",
      title: "This also failed on the base, before any work",
      detail:
        "The waiver let the work start, and no more. Have a worker fix the failure, or stop " +
        "requiring the check: it then still runs and shows, but blocks nothing.",
      lines: listed(still),
      offers: stopRequiring(run, still),
    },
  ];
}

function failingNow(run: Run): CommandResult[] {
  if (run.closed) return standingOfResult(run).failed;
  const stage = currentStage(run);
  return failedRequired((stage && stageRun(run, stage).merge?.results) ?? []);
}

/** A failed set-up is among the failures, but is no check. */
function stopRequiring(run: Run, failed: CommandResult[]): Offer[] {
  const { plan, config, flags } = run.proposal;
  const commands = failed
    .map(({ command }) => command)
    .filter((command) => plan.checks.some((check) => check.command === command));
  if (commands.length === 0 || !allows(run, "amend")) return [];
  const optionalCheck = [
    ...new Set([...(flags.optionalCheck ?? config.optionalCheck ?? []), ...commands]),
  ];
  const label = `Stop requiring ${commands.length === 1 ? "this check" : "these checks"}`;
  return [{ label, request: { kind: "amend", flags: { optionalCheck } } }];
}
