import type { RunState } from "../run/scheduler";
import type { MeterView } from "./meter";
import type { NodeCard } from "./scene";

/** One message of a run's event stream: what changes too often to draw a whole page for it. */
export interface LiveUpdate {
  seq: number;
  state: RunState;
  /** The last event that changed more than meters and cards. */
  redrawAt: number;
  meters: MeterView[];
  /** Those that differ from the stream's previous message. */
  cards: NodeCard[];
}
