import { InvalidArgumentError, Option, type Command } from "commander";
import { WORKER_KINDS } from "../plan/worker-choice";
import type { Options } from "../settings/settings";

export function wholeNumber(
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `${least} to ${most}`;
    throw new InvalidArgumentError(`Expected a whole number, ${range}.`);
  };
}

function amount({ allowZero }: { allowZero: boolean }): (text: string) => number {
  return (text) => {
    const value = /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
    if (Number.isFinite(value) && (allowZero || value > 0)) return value;
    throw new InvalidArgumentError(`Expected a number${allowZero ? "" : " above 0"}.`);
  };
}

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Folders on the command line are relative to where it was typed. */
export function repoPair(pair: string, earlier: string[] = []): string[] {
  const [, name, dir] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
  if (!name || !dir) throw new InvalidArgumentError("Expected NAME=DIR.");
  return [...earlier, `${name}=${dir.startsWith("/") ? dir : `${process.cwd()}/${dir}`}`];
}

function address(text: string): string {
  if (/^\S+:\d+$/.test(text) && !text.includes("/")) return text;
  throw new InvalidArgumentError("Expected HOST:PORT.");
}

/** How to reach the other side, which a run and a remote worker both have to say. */
export function temporalOptions(): Option[] {
  return [
    new Option("--temporal <host:port>", "the Temporal server of remote workers").argParser(
      address,
    ),
    new Option("--temporal-namespace <name>", "its namespace (default: default)"),
    new Option("--temporal-queue <name>", "its task queue (default: wavegate)"),
    new Option("--temporal-tls", "connect with TLS, which TEMPORAL_API_KEY implies"),
    new Option("--git-remote <name>", "carries commits between machines (default: origin)"),
  ];
}

function runOptions(): Option[] {
  const option = <T>(flags: string, help: string, parse: (text: string, earlier: T) => T): Option =>
    new Option(flags, help).argParser(parse);
  const choice = (flags: string, help: string, ...values: string[]): Option =>
    new Option(flags, help).choices(values);
  return [
    choice("--worker <kind>", "the program that does the work", ...WORKER_KINDS),
    new Option("--command <cmd>", "the shell command of a command worker or an ACP agent"),
    new Option("--model <model>", "the model, for nodes that name none"),
    new Option("--effort <level>", "the reasoning effort, for nodes that name none"),
    choice("--mcp <mode>", "whether agents get your MCP servers", "on", "off"),
    option("--check <cmd>", "replaces the plan's checks; repeatable", repeated),
    option("--optional-check <cmd>", "a check that runs but need not pass; repeatable", repeated),
    option("--install <cmd>", "installs dependencies in worktrees; repeatable", repeated),
    option("--setup <cmd>", "runs in every worktree, after the install; repeatable", repeated),
    option("--copy <glob>", "ignored files to copy into worktrees; repeatable", repeated),
    option("--caches <dir>", "a folder that stays writable in the sandbox; repeatable", repeated),
    new Option("--base <ref>", "the commit to start from (default: HEAD)"),
    option("--repo <name=dir>", "where another repository of the plan is; repeatable", repoPair),
    choice("--sandbox <mode>", "confine workers (default: auto)", "auto", "on", "off"),
    new Option("--preview <cmd>", "serves the app on $WAVEGATE_PORT, on request, at a gate"),
    new Option("--notify <cmd>", "runs whenever the run needs a person"),
    choice(
      "--mode <mode>",
      "defaults for the next five (default: strict)",
      "strict",
      "assisted",
      "unattended",
    ),
    choice("--claim <files>", "what a worker may take without asking", "off", "tests", "free"),
    option("--repairs <n>", "times that a failed check goes back to its culprit", wholeNumber(0)),
    option(
      "--ask-minutes <n>",
      "how long a worker waits for an answer",
      amount({ allowZero: true }),
    ),
    new Option("--wait-for-limit", "at a usage limit, go on when it resets"),
    new Option("--no-wait-for-limit").hideHelp(),
    new Option("--auto", "pass a gate whose checks passed with no surprise; never lands"),
    new Option("--no-auto").hideHelp(),
    option("--protect <glob>", "more paths that cannot be claimed; repeatable", repeated),
    option("--fix <cmd>", "a formatter, run on each wave before its checks; repeatable", repeated),
    option("--max-workers <n>", "workers alive at once", wholeNumber(1)),
    option("--max-calls <n>", "tool calls per worker", wholeNumber(0)),
    option("--max-minutes <n>", "minutes per worker", amount({ allowZero: false })),
    option("--max-waves <n>", "waves per run", wholeNumber(1)),
    option("--max-usd <n>", "dollars per run", amount({ allowZero: true })),
    option("--max-tokens <n>", "tokens per run", wholeNumber(0)),
    option("--max-dispatches <n>", "worker starts per run", wholeNumber(1)),
    option("--stall-minutes <n>", "silence that ends an agent", amount({ allowZero: false })),
    ...temporalOptions(),
    option("--heartbeat-seconds <n>", "silence that loses a remote worker", wholeNumber(2)),
  ];
}

export function withRunFlags(command: Command): Command {
  return runOptions().reduce((result, option) => result.addOption(option), command);
}

/** Those of a command's parsed options that a run freezes. */
export function runFlagsIn(parsed: object): Options {
  const names = runOptions().map((option) => option.attributeName());
  return Object.fromEntries(Object.entries(parsed).filter(([name]) => names.includes(name)));
}

export function withJson(command: Command): Command {
  return command.option("--json", "print one JSON value and ask nothing");
}

export function withProgress(command: Command): Command {
  return withJson(command).option("--detach", "return as soon as the runner has started");
}
