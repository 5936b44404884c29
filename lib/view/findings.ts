import type { Finding } from "../plan/finding";
import type { RepoPath } from "../plan/outcome";
import type { Plan } from "../plan/plan";
import type { SettingKey } from "../settings/fields";
import { plural } from "./format";
import { groupFindings } from "./review";

export interface FindingGroup {
  code: string;
  severity: Finding["severity"];
  /** All of them in one sentence. */
  title: string;
  findings: Finding[];
  /** The files that settle them. */
  additions: { node: string; file: RepoPath }[];
}

const TITLES: Record<string, (count: number) => string> = {
  "TEST-UNOWNED": (count) =>
    `${plural(count, "test file")} that workers will likely need have no owner.`,
  "LOCKFILE-UNOWNED": (count) => `${plural(count, "manifest")} are owned without their lockfile.`,
  "FILE-MISSING": (count) => `${plural(count, "file")} that the plan changes do not exist.`,
  "FILE-EXISTS": (count) => `${plural(count, "file")} that the plan creates already exist.`,
  "OTHER-RUN": (count) => `${plural(count, "unfinished run")} own or changed files of this plan.`,
  "NO-FILES": (count) => `${plural(count, "worker")} own no files.`,
};

/** By kind, with errors first. */
export function kindsOf(findings: Finding[], plan: Plan | null): FindingGroup[] {
  const waves = new Map(plan?.nodes.map(({ id, wave }) => [id, wave]));
  return groupFindings(findings).map((group) => {
    const { code, severity, message } = group[0] as Finding;
    // Given to two nodes of one wave, a file would make them overlap. The first gets it.
    const additions = new Map<string, FindingGroup["additions"][number]>();
    for (const { node, fix } of group) {
      if (node === undefined || !fix) continue;
      const key = JSON.stringify([waves.get(node), fix.repo, fix.path]);
      if (!additions.has(key)) additions.set(key, { node, file: fix });
    }
    const title =
      TITLES[code]?.(group.length) ?? `${message} And ${group.length - 1} more like it.`;
    return { code, severity, title, findings: group, additions: [...additions.values()] };
  });
}

interface Settling {
  key: SettingKey;
  /** In place of a remedy that names a flag. */
  remedy?: string;
  /** The button that takes what was detected. */
  take?: string;
}

/** The findings that a setting settles. */
export const SETTLED_BY: Partial<Record<string, Settling>> = {
  "NO-SETUP": { key: "install", remedy: "Say what installs them.", take: "Use this install" },
  "NO-CHECKS": { key: "check", remedy: "Name a check.", take: "Use these checks" },
  "NOT-COPIED": {
    key: "copy",
    remedy: "Have it copied if they need it.",
    take: "Copy these files",
  },
  "CHECKS-REPLACED": { key: "check" },
  "BUDGET-WAVES": { key: "maxWaves" },
  "AGENT-KEY-UNSUPPORTED": {
    key: "worker",
    remedy: "Ownership and the budget still hold. Claude Code gets the whole definition.",
  },
};

/** Whether a file can be added to one of its nodes in place. */
export function takesFiles({ format }: Plan): boolean {
  return ["contract", "impl", "design"].includes(format);
}
