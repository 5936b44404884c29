"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { baseName } from "@/lib/view/node-names";
import { planUrl } from "@/lib/view/urls";
import { Button } from "../ui/button";
import { useAction } from "../ui/use-action";
import { useHydrated } from "../ui/use-hydrated";

/** The server refuses more, but would refuse a far larger file without saying why. */
const MAX_BYTES = 10 * 1024 * 1024;

function useOpenPlan(): (repo: string, file: File | undefined) => void {
  const router = useRouter();
  const { dropPlanAction } = useActions();
  const [, perform] = useAction();
  return (repo, file) =>
    perform(async () => {
      if (!file) return;
      if (file.size > MAX_BYTES) return { error: `${file.name} is larger than 10 MB.` };
      const saved = await dropPlanAction(repo, file.name, await file.text());
      return "error" in saved ? saved : router.push(planUrl(repo, saved.file));
    });
}

/** Makes the whole window a place to drop a plan. Outside a repository's section, it goes to `repo`. */
export function PlanDrop({ repo }: { repo: string }): ReactNode {
  const [over, setOver] = useState<string | null>(null);
  const open = useOpenPlan();
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const section = event.target instanceof Element ? event.target.closest("section") : null;
    const target = section?.querySelector<HTMLElement>("[data-repo]")?.dataset.repo ?? repo;
    // Leaving one element for another is not leaving the window.
    const isOver =
      event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
    setOver(isOver ? target : null);
    if (event.type === "drop") open(target, event.dataTransfer.files[0]);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    over && (
      <div className="pointer-events-none fixed inset-3 z-50 m-0 grid place-content-center justify-items-center gap-3 rounded-2xl border-2 border-dashed border-accent bg-accent-soft/80 text-base font-medium text-accent">
        <Upload aria-hidden />
        Drop the plan to review it in {baseName(over)}
      </div>
    )
  );
}

export function OpenPlanButton({ repo }: { repo: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const open = useOpenPlan();
  const hydrated = useHydrated();
  return (
    <>
      <input
        ref={input}
        type="file"
        data-repo={repo}
        accept=".json,.yaml,.yml,.md"
        hidden
        onChange={({ target }) => {
          open(repo, target.files?.[0]);
          target.value = "";
        }}
      />
      <Button size="sm" disabled={!hydrated} onClick={() => input.current?.click()}>
        <Upload aria-hidden />
        Open or drop a file
      </Button>
    </>
  );
}
