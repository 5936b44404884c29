import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void): () => void {
  window.addEventListener("popstate", onChange);
  window.addEventListener("wavegate:node", onChange);
  return () => {
    window.removeEventListener("popstate", onChange);
    window.removeEventListener("wavegate:node", onChange);
  };
}

function select(id: string | null): void {
  const url = new URL(location.href);
  if (id === null) url.searchParams.delete("node");
  else url.searchParams.set("node", id);
  history.replaceState(null, "", url);
  window.dispatchEvent(new Event("wavegate:node"));
}

/** The selected node, kept in `?node=`. It uses no router, so that the offline file can too. */
export function useNodeInUrl(): [string | null, (id: string | null) => void] {
  const read = (): string | null => new URLSearchParams(location.search).get("node");
  return [useSyncExternalStore(subscribe, read, () => null), select];
}
