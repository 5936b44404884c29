import type { RepoPath } from "../plan/outcome";
import type { ClaimAnswer, WorkerHooks } from "./dispatch";

/** Shorter than the hook waits, so that the agent learns why it was refused. */
const ANSWER_WAIT_MS = 20_000;
const NO_ANSWER = {
  granted: false,
  reason: "Wavegate could not find out whether it is free.",
} as const;

/** Asks the run for files on a worker's behalf. Anything but a yes is a no. */
export class Claims {
  /** A no is not kept, since a person may grant the file at any time. */
  private readonly granted = new Set<string>();

  constructor(private readonly hooks: Pick<WorkerHooks, "claim">) {}

  async askFor(file: RepoPath): Promise<ClaimAnswer> {
    const key = `${file.repo}\0${file.path}`;
    if (this.granted.has(key)) return { granted: true };
    let timer: NodeJS.Timeout | undefined;
    const answer = await new Promise<ClaimAnswer>((resolve, reject) => {
      timer = setTimeout(reject, ANSWER_WAIT_MS).unref();
      if (this.hooks.claim) this.hooks.claim(file).then(resolve, reject);
      else resolve({ granted: false });
    }).catch(() => NO_ANSWER);
    clearTimeout(timer);
    if (answer.granted) this.granted.add(key);
    return answer;
  }
}
