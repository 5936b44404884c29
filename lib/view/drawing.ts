import type { RunState } from "../run/scheduler";
import type { MeterView } from "./meter";
import type { NodeDetails } from "./node-details";
import type { Review } from "./review";

/** The id of the element that holds a drawing's data in its offline file. */
export const DRAWING_ELEMENT = "wavegate-drawing";

export interface Drawing {
  review: Review;
  run: { id: string; state: RunState; meters: MeterView[]; details: NodeDetails[] } | null;
}
