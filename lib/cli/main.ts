import "./expect-decision";
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addDashboardCommands } from "./dashboard-commands";
import { addDecisionCommands } from "./decision-commands";
import { addMachineCommands } from "./machine-commands";
import { reportFailure } from "./output";
import { addPlanCommands } from "./plan-commands";
import { addReadingCommands } from "./reading-commands";
import { addRemoteCommands } from "./remote-commands";
import { addReviewCommands } from "./review-commands";
import { addScoutCommands } from "./scout-commands";
import { addSkillCommand } from "./skill-command";
import { addWorkspaceCommands } from "./workspace-commands";

const WRONG_USAGE = 2;

const program = new Command("wavegate")
  .description("Run coding agents wave by wave, behind human gates and a hard budget.")
  .version(version)
  .showHelpAfterError('Run "wavegate --help" for usage.')
  .exitOverride();

addDashboardCommands(program);
addPlanCommands(program);
addScoutCommands(program);
addDecisionCommands(program);
addReviewCommands(program);
addWorkspaceCommands(program);
addReadingCommands(program);
addMachineCommands(program);
addSkillCommand(program);
addRemoteCommands(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

const args = process.argv.slice(2);
const namesNoCommand = args.length === 0 || /^--(?!help|version)/.test(args[0] ?? "");

program.parseAsync(namesNoCommand ? ["open", ...args] : args, { from: "user" }).catch((error) => {
  if (!(error instanceof CommanderError)) return reportFailure(error, args.includes("--json"));
  process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  if (error.exitCode !== 0 && args.includes("--json")) {
    console.log(JSON.stringify({ error: error.message }));
  }
});
