import type { Command } from "commander";
import { inert } from "../text/inert";
import { withJson } from "./flags";
import { printJson, table, type Printing } from "./output";

export function addSkillCommand(program: Command): void {
  withJson(program.command("skill"))
    .description("print the Agent Skill with which your own agent prepares runs")
    .option("--install", "write it for Claude Code and Codex, with rules that deny them the gates")
    .action(skill);
}

async function skill({ json, install }: Printing & { install?: boolean }): Promise<void> {
  const { installSkill, skillText } = await import("../control/skill");
  if (!install)
    return json ? printJson({ text: skillText() }) : void process.stdout.write(skillText());

  const files = installSkill();
  if (files.some(({ action }) => action === "kept")) process.exitCode = 1;
  if (json) return printJson({ files });
  const rows = files.flatMap(({ action, path, reason }) => [
    [action, inert(path)],
    ...(reason ? [["", inert(reason)]] : []),
  ]);
  console.log(table(rows));
  if (!process.exitCode)
    console.log('\nIn a new session, tell your agent: "Run this with Wavegate."');
}
