// The Agent Skill, and the permission rules that keep an agent from passing a gate with it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import * as z from "zod";
import { applyChange } from "../formats/edit/apply-change";
import { packageRoot } from "../process/bundles";
import { hashOf } from "../text/hash";
import { claudeState } from "../workers/claude/settings";
import { codexState } from "../workers/codex/settings";

/** Each of these approves something. */
const DECISIONS = ["approve", "continue", "land", "grant", "update"];
const SEAL = /^.*Written by Wavegate, which leaves an edited copy alone: (\w+).*\n$(?![^])/m;

const CODEX_RULES = `prefix_rule(
    pattern = ["wavegate", ${JSON.stringify(DECISIONS)}],
    decision = "forbidden",
    justification = "A person passes Wavegate's gates. Give them the command.",
)
`;

export interface Installed {
  path: string;
  action: "written" | "unchanged" | "kept";
  /** Why it was kept as it is. */
  reason?: string;
}

export function skillText(): string {
  return readFileSync(path.join(packageRoot(), "prompts", "skill.md"), "utf8");
}

export function installSkill(): Installed[] {
  const [claude, codex] = [claudeState().folder, codexState().folder];
  const skill = sealed(skillText(), (words) => `<!-- ${words} -->`);
  const rules = sealed(CODEX_RULES, (words) => `# ${words}`);
  return [
    put(path.join(claude, "skills/wavegate/SKILL.md"), (old) => ifOurs(old, skill)),
    put(path.join(claude, "settings.json"), withDenials),
    put(path.join(homedir(), ".agents/skills/wavegate/SKILL.md"), (old) => ifOurs(old, skill)),
    put(path.join(codex, "rules/wavegate.rules"), (old) => ifOurs(old, rules)),
  ];
}

const digest = (text: string): string => hashOf(text).slice(0, 16);

function sealed(text: string, comment: (words: string) => string): string {
  const body = `${text}\n`;
  return `${body}${comment(`Written by Wavegate, which leaves an edited copy alone: ${digest(body)}`)}\n`;
}

function ifOurs(old: string | undefined, text: string): string {
  if (old === undefined || SEAL.exec(old)?.[1] === digest(old.replace(SEAL, ""))) return text;
  throw new Error("Wavegate did not write what it holds. Move it away, and install again.");
}

const settingsSchema = z.object({
  permissions: z.object({ deny: z.array(z.unknown()).optional() }).optional(),
});

/** Only adds, and keeps the file's layout. */
function withDenials(old: string | undefined): string {
  const rules = DECISIONS.map((command) => `Bash(wavegate ${command}:*)`);
  if (!old?.trim()) return `${JSON.stringify({ permissions: { deny: rules } }, null, 2)}\n`;
  try {
    const { permissions } = settingsSchema.parse(JSON.parse(old.replace(/^\uFEFF/, "")));
    const deny = [...new Set([...(permissions?.deny ?? []), ...rules])];
    return permissions
      ? applyChange(old, { op: "set", path: ["permissions", "deny"], value: deny })
      : applyChange(old, { op: "set", path: ["permissions"], value: { deny } });
  } catch {
    throw new Error(`It cannot be read as settings. Add to permissions.deny: ${rules.join(", ")}`);
  }
}

/** One file that cannot be written does not keep the others from it. */
function put(file: string, change: (old: string | undefined) => string): Installed {
  try {
    const old = existsSync(file) ? readFileSync(file, "utf8") : undefined;
    const text = change(old);
    if (text === old) return { path: file, action: "unchanged" };
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
    return { path: file, action: "written" };
  } catch (error) {
    return { path: file, action: "kept", reason: (error as Error).message };
  }
}
