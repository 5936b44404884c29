import type { Command } from "commander";
import { inert } from "../text/inert";
import { withJson } from "./flags";
import { printJson, styled, table, type Printing } from "./output";

const STATES = {
  ok: ["green", "ok"],
  absent: ["yellow", "missing"],
  warning: ["yellow", "warning"],
  problem: ["red", "problem"],
} as const;

export function addMachineCommands(program: Command): void {
  withJson(program.command("doctor"))
    .description("probe git, each agent and its login, the sandbox and this repository's needs")
    .action(doctor);
  withJson(program.command("clean"))
    .description("free idle worktrees, saving whatever they hold")
    .option("--dry-run", "only show what would be freed")
    .action(clean);
}

async function doctor({ json }: Printing): Promise<void> {
  const { diagnose } = await import("../pages/doctor");
  const diagnosis = await diagnose(process.cwd());
  if (!diagnosis.ok) process.exitCode = 1;
  if (json) return printJson(diagnosis);

  const { checks, home } = diagnosis;
  const rows = checks.flatMap(({ name, state, detail, fix }) => [
    [name, styled(STATES[state][0], STATES[state][1]), inert(detail)],
    ...(fix ? [["", "", `Fix: ${inert(fix)}`]] : []),
  ]);
  console.log(`${table(rows, "")}\n\nState is kept in ${inert(home)}.`);
}

async function clean({ json, dryRun = false }: Printing & { dryRun?: boolean }): Promise<void> {
  const cleaning = await (await import("../control/clean")).clean({ dryRun });
  if (json) return printJson(cleaning);

  const size = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  const lines = [
    ...cleaning.removed.map(({ folder, bytes }) => `  ${size(bytes)}  ${folder}`),
    ...cleaning.saved.map(({ run, text }) => `${run}: ${text}`),
    ...cleaning.kept.map(({ run, reason }) => `Kept ${run}: ${reason}.`),
    `${dryRun ? "Would free" : "Freed"} ${size(cleaning.bytes)}. Refs, branches and logs stay.`,
  ];
  console.log(inert(lines.join("\n")));
}
