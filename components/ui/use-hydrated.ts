import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False in the server's HTML, where a click would be lost. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
