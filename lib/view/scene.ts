import type { Finding } from "../plan/finding";
import type { Scope } from "../plan/plan";
import type { MeterView } from "./meter";
import type { Picture } from "./picture/picture";
import type { Mark } from "./states";

export type NodeLook = "agent" | "scaffold" | "judge" | "script" | "merge" | "gate" | "phase";

/** What is written on one node of the picture. */
export interface NodeCard {
  id: string;
  look: NodeLook;
  title: string;
  summary: string;
  /** Short facts for the foot of a card, the most telling first. */
  facts: string[];
  /** Why it is in a later wave than its dependencies ask for. */
  note?: string;
  /** An authored step, or a workflow's script phase. */
  dashed?: boolean;
  /** How many candidates work on it, when more than one does. */
  swarm?: number;
  mark?: Mark;
  /** While its worker runs. */
  meters?: MeterView[];
  /** A toolchain that it needs and that is missing. */
  lacks?: string;
  /** On a human gate: the decision that passes it, while the run waits here. */
  offers?: GateDecision;
  findings: Pick<Finding, "code" | "severity">[];
  /** Wavegate added it, so a lineage ends here. */
  added: boolean;
  /** Lower-case text that a search looks through. */
  keywords: string;
  /** Its folders and globs, in which a search for a file finds it too. */
  patterns: Scope[];
}

export type GateDecision = "approve" | "continue" | "land";

/** A picture and what is written on it. */
export interface Scene {
  picture: Picture;
  cards: NodeCard[];
  bands: { wave: number; title: string; caption: string }[];
}

/** What an overlay changes on a card. */
export type CardStatus = Partial<Omit<NodeCard, "id">>;
