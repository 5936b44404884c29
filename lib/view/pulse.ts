import type { RunState } from "../run/scheduler";
import type { MeterView } from "./meter";
import type { Face } from "./scene";

/** One message of a run's event stream: what changes too often to draw a whole page for it. */
export interface Pulse {
  seq: number;
  state: RunState;
  /** The last event that changed more than meters and faces. */
  redrawAt: number;
  meters: MeterView[];
  /** Those that differ from the stream's previous message. */
  faces: Face[];
}
