// An agent as a file of `.claude/agents/`.
import { parse, stringify } from "yaml";
import * as z from "zod";
import { bullets, inlineCode, paragraphs } from "../../text/markdown";
import {
  agentPath,
  agentChoiceOf,
  defineAgent,
  isForeign,
  type AgentDefinition,
  type AgentChoice,
} from "../agents";
import type { Plan } from "../plan";
import { subtasksOf } from "./subtasks";

/** The text of each agent that a design brings, by path. */
export function agentFiles(plan: Plan): Map<string, string> {
  const agents = plan.nodes.flatMap((node) => [node, ...subtasksOf(node)]);
  const choices: AgentChoice[] = [
    { role: "runner", agentType: `${plan.name}-runner` },
    ...agents.filter(({ kind }) => kind === "agent").map((node) => agentChoiceOf(plan, node)),
  ];
  const files = new Map<string, string>();
  for (const { agentType } of choices) {
    if (!agentType || isForeign(plan, agentType) || files.has(agentPath(agentType))) continue;
    const [first, ...others] = choices.filter((choice) => choice.agentType === agentType);
    if (first) files.set(agentPath(agentType), agentFile(plan, first, others));
  }
  return files;
}

function agentFile(plan: Plan, first: AgentChoice, others: AgentChoice[]): string {
  const { name, description, prompt, tools, skills, maxTurns } = defineAgent(first);
  const agreed = <Key extends keyof AgentChoice>(key: Key): AgentChoice[Key] | undefined =>
    others.every((other) => other[key] === first[key]) ? first[key] : undefined;
  const frontmatter = {
    name,
    description,
    tools: tools.join(", "),
    skills: skills.length > 0 ? skills : undefined,
    model: agreed("model"),
    effort: agreed("effort"),
    maxTurns,
    isolation: agreed("where") === "worktree" && first.role !== "author" ? "worktree" : undefined,
  };
  const offLimits = bullets(plan.offLimits.map(({ path }) => inlineCode(path)));
  const body = paragraphs(prompt, offLimits && `Never change these:\n\n${offLimits}`);
  return `---\n${stringify(frontmatter, { lineWidth: 0 })}---\n\n${body}\n`;
}

const names = z.union([
  z.array(z.string()),
  z.string().transform((list) => list.split(",").flatMap((name) => name.trim() || [])),
]);
const frontmatterSchema = z
  .object({ tools: names, skills: names, maxTurns: z.int().positive() })
  .partial();

/** What a hand-written agent file defines; `null` if it cannot be read as one. */
export function readAgentFile(text: string): Partial<AgentDefinition> | null {
  const plain = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const [, head = "", body = ""] = /^---\n(.*?)\n---(?:\n|$)(.*)$/s.exec(plain) ?? [];
  // Descriptions are often prose with colons in it, which YAML refuses and Claude Code takes.
  const keys = head.match(/^(tools|skills|maxTurns):.*(\n[ -].*)*/gm) ?? [];
  try {
    const frontmatter = frontmatterSchema.parse(parse(keys.join("\n")) ?? {});
    return head ? { ...frontmatter, prompt: body.trim() } : null;
  } catch {
    return null;
  }
}
