import type { Dossier } from "../../plan/dossier";
import { stated } from "../reading";
import { present } from "../shape";
import { COMPLETION_MARK } from "../source/parse";
import type { Impl } from "./schema";

export function readDossier(impl: Impl, scaffolds: Dossier["scaffolds"], text: string): Dossier {
  return stated<Dossier>({
    verdict: impl.verdict,
    suitability: impl.suitability_assessment || impl.suitability_reasoning,
    acceptance: [],
    contracts: present(impl.interface_contracts).map((contract) => ({
      name: "",
      description: "",
      definition: "",
      location: "",
      ...contract,
    })),
    scaffolds,
    overallRisk: impl.pre_mortem?.overall_risk,
    risks: present(impl.pre_mortem?.rows).map((risk) => ({
      scenario: "",
      likelihood: "",
      impact: "",
      mitigation: "",
      ...risk,
    })),
    knownIssues: present(impl.known_issues).map((issue) => ({
      title: "",
      description: "",
      status: "",
      workaround: "",
      ...issue,
    })),
    checklist: present(impl.post_merge_checklist?.groups).map(({ title = "", items }) => ({
      title,
      items: present(items).map((item) => ({ description: "", command: "", ...item })),
    })),
    critic: readCritic(impl),
    history: readHistory(impl, text),
  });
}

function readCritic({ critic_report: report }: Impl): Dossier["critic"] {
  if (!report) return undefined;
  const reviews = Object.entries(report.agent_reviews ?? {}).map(([node, review]) => ({
    node,
    verdict: review?.verdict ?? "",
    issues: present(review?.issues).map((issue) =>
      typeof issue === "string" ? issue : (issue.description ?? ""),
    ),
  }));
  return { verdict: report.verdict ?? "", summary: report.summary ?? "", reviews };
}

function readHistory(impl: Impl, text: string): Dossier["history"] {
  const [mark] = text.matchAll(COMPLETION_MARK);
  const reports = Object.entries(impl.completion_reports ?? {}).map(([node, written]) => {
    const report = typeof written === "string" ? { notes: written } : (written ?? {});
    return {
      node,
      status: report.status ?? "",
      commit: report.commit ?? "",
      files: [...new Set([...present(report.files_changed), ...present(report.files_created)])],
      notes: report.notes ?? "",
    };
  });
  const state = mark ? "COMPLETE" : (impl.state ?? "");
  // A state such as REVIEWED says that nothing has been executed yet.
  if (reports.length === 0 && state !== "COMPLETE") return undefined;
  return stated({ state, completedOn: impl.completion_date || mark?.[1] || undefined, reports });
}
