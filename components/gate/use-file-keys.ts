import { useEffect } from "react";

function onKey(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : null;
  const typing = target?.closest("textarea, select, input:not([type=checkbox])");
  if (typing || event.metaKey || event.ctrlKey || event.altKey) return;

  const files = [...document.querySelectorAll("[data-file]")];
  const current = target?.closest("[data-file]");
  if (event.key === "v") return current?.querySelector("input")?.click();

  const step = { j: 1, k: -1 }[event.key];
  if (!step) return;
  const next = current
    ? files[files.indexOf(current) + step]
    : files.find((file) => file.getBoundingClientRect().bottom > 0);
  next?.querySelector("button")?.focus({ preventScroll: true });
  next?.scrollIntoView();
}

export function useFileKeys(): void {
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
