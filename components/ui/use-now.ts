import { useSyncExternalStore } from "react";

const SECOND = 1_000;

/** On the full second, so that every clock on a page moves in the same drawing. */
function everySecond(onTick: () => void): () => void {
  let timer: ReturnType<typeof setTimeout>;
  const wait = (): void => {
    timer = setTimeout(
      () => {
        wait();
        onTick();
      },
      SECOND - (Date.now() % SECOND),
    );
  };
  wait();
  return () => clearTimeout(timer);
}

/** The time to the second, or `null` in the server's HTML. */
export function useNow(): number | null {
  return useSyncExternalStore(
    everySecond,
    () => Math.floor(Date.now() / SECOND) * SECOND,
    () => null,
  );
}
