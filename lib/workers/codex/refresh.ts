import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { authFile, isDueForRefresh } from "./login";

const LOOK_EVERY_MS = 100;
/** A refresh takes a second or two. One that takes this long is not worth waiting for. */
const LONGEST_TURN_MS = 30_000;

/**
 * A refresh token works once, and Codex takes no lock on it, so workers that start together on an
 * expired login would spoil it. Resolves when this worker may start, with the way to end its turn.
 * The turn also ends by itself, once the login is fresh.
 */
export async function awaitTurnToRefresh(signal: AbortSignal): Promise<() => void> {
  // Codex has its own use for the default name, and saves no token while that is taken.
  const options = { lockfilePath: `${authFile()}.wavegate`, onCompromised: () => undefined };
  while (isDueForRefresh() && !signal.aborted) {
    const taken = await lock(authFile(), options).catch((error: NodeJS.ErrnoException) => error);
    if (typeof taken === "function") return holdUntilFresh(taken);
    // Where no lock can be written, Codex could not save a new token either.
    if (taken.code !== "ELOCKED") break;
    await sleep(LOOK_EVERY_MS);
  }
  return () => undefined;
}

function holdUntilFresh(release: () => Promise<void>): () => void {
  const deadline = Date.now() + LONGEST_TURN_MS;
  const endTurn = (): void => {
    clearInterval(timer);
    // Releasing twice is refused, and harmless.
    release().catch(() => undefined);
  };
  const timer = setInterval(() => {
    if (!isDueForRefresh() || Date.now() > deadline) endTurn();
  }, LOOK_EVERY_MS);
  return endTurn;
}
