import type { StepAhead } from "../design/steps-ahead";
import type { AdditionView } from "./additions";
import type { CheckView } from "./checks";
import type { CommentsView } from "./comments";
import type { ChangedFile } from "./files";
import type { Stop } from "./focus";
import type { HandsOn } from "./hands-on";
import type { Outlook } from "./outlook";
import type { Surprise } from "./surprise";
import type { Verdict } from "./verdict";
import type { WorkerView } from "./workers";

/** The files that one worker changed. A group without a worker has a title instead. */
export interface ChangeGroup {
  worker: WorkerView | null;
  title?: string;
  files: ChangedFile[];
}

/** Everything that the gate page shows, as of one revision of the run. */
export interface Gate {
  run: string;
  revision: number;
  verdict: Verdict;
  stops: Stop[];
  /** False until some part of the run has begun. */
  begun: boolean;
  /** Whether every worker in focus has had its say, so that "no surprises" means something. */
  settled: boolean;
  surprises: Surprise[];
  /** What the approved policies did that is no surprise. */
  decided: Surprise[];
  steps: StepAhead[];
  checks: CheckView[] | string;
  workers: WorkerView[];
  groups: ChangeGroup[];
  additions: AdditionView[];
  /** `null` unless the run is at rest, and this is its latest part. */
  handsOn: HandsOn | null;
  comments: CommentsView;
  since: { files: number; shown: boolean; href: string; allHref: string } | null;
  outlook: Outlook;
}
