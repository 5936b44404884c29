import type { ReactNode } from "react";
import type { Dossier } from "@/lib/plan/dossier";
import type { ContractStanding } from "@/lib/view/contracts";
import { Acceptance, Contracts, KnownIssues, Risks } from "./dossier";
import { Critic, History } from "./records";

/** One part of the review, with its entry in the bar at the top. */
export interface Chapter {
  id: string;
  title: string;
  count?: number;
  hint?: string;
  untitled?: boolean;
  body: ReactNode;
}

/** The parts that this plan has something to say about. */
export function dossierChapters(
  dossier: Dossier,
  onSelect: (id: string) => void,
  standings: ContractStanding[] = [],
): Chapter[] {
  const {
    contracts,
    scaffolds,
    risks,
    overallRisk,
    knownIssues,
    acceptance,
    checklist,
    critic,
    history,
  } = dossier;
  const interfaces = contracts.length + scaffolds.length;
  return [
    interfaces > 0 && {
      id: "contracts",
      title: "Contracts",
      count: interfaces,
      body: <Contracts contracts={contracts} scaffolds={scaffolds} standings={standings} />,
    },
    risks.length > 0 && {
      id: "risks",
      title: "Risks",
      count: risks.length,
      hint: overallRisk && `Overall risk: ${overallRisk}`,
      body: <Risks risks={risks} />,
    },
    knownIssues.length > 0 && {
      id: "known-issues",
      title: "Known issues",
      count: knownIssues.length,
      body: <KnownIssues knownIssues={knownIssues} />,
    },
    acceptance.length + checklist.length > 0 && {
      id: "acceptance",
      title: "Acceptance",
      hint: "For you to judge. None of it is executed.",
      body: <Acceptance acceptance={acceptance} checklist={checklist} />,
    },
    critic && {
      id: "critic",
      title: "Critic",
      body: <Critic critic={critic} onSelect={onSelect} />,
    },
    history && {
      id: "history",
      title: "History",
      hint: "Recorded in the file by an earlier execution. A run starts afresh.",
      body: <History history={history} />,
    },
  ].flatMap((chapter) => chapter || []);
}
