"use client";

import { Search } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { PlanRow } from "@/lib/pages/plan-rows";
import { plural } from "@/lib/view/format";
import { baseName } from "@/lib/view/node-names";
import { planUrl } from "@/lib/view/urls";
import { MarkBadge, RunBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Empty } from "../ui/empty";
import { useHydrated } from "../ui/use-hydrated";
import { RowLink } from "./row-link";

const FEW = 8;

export function PlanList({ repo, plans }: { repo: string; plans: PlanRow[] }): ReactNode {
  const asked = useSearchParams();
  const [query, setQuery] = useState(asked.get("in") === repo ? (asked.get("q") ?? "") : "");
  const [unfolded, setUnfolded] = useState({ open: false, finished: false });
  const hydrated = useHydrated();
  if (plans.length === 0) {
    return (
      <Empty title="No plan yet">
        Choose New plan to have the scout write one. Or save a task list, a sprint contract, an IMPL
        document or a design in this repository, or drop one onto this page.
      </Empty>
    );
  }

  const search = (text: string): void => {
    setQuery(text);
    const others = [...asked].filter(([key]) => key !== "q" && key !== "in");
    const address = new URLSearchParams(text ? [...others, ["q", text], ["in", repo]] : others);
    history.replaceState(null, "", address.size > 0 ? `?${address}` : location.pathname);
  };
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = plans.filter(({ title, file, caption }) =>
    words.every((word) => `${title} ${file} ${caption}`.toLowerCase().includes(word)),
  );
  const open = found.filter(({ finished }) => !finished);
  const finished = found.filter((plan) => plan.finished);
  const searching = words.length > 0;
  const rows = (shown: PlanRow[]): ReactNode =>
    shown.map(({ file, title, caption, validity, run, finished, progress }) => (
      <RowLink
        key={file}
        href={planUrl(repo, file)}
        title={title}
        caption={`${file.startsWith("/") ? `Dropped copy of ${baseName(file)}` : file} · ${caption}`}
      >
        {progress && <Progress {...progress} />}
        {run ? (
          <RunBadge state={run} />
        ) : (
          finished && <span className="text-xs text-faint">Finished</span>
        )}
        <MarkBadge mark={validity} />
      </RowLink>
    ));
  const fold = (part: keyof typeof unfolded, what: string): ReactNode => (
    <button
      type="button"
      disabled={!hydrated}
      aria-expanded={unfolded[part]}
      onClick={() => setUnfolded({ ...unfolded, [part]: !unfolded[part] })}
      className="block w-full px-4 py-2.5 text-left text-xs font-medium text-muted -outline-offset-2 first:rounded-t-xl last:rounded-b-xl hover:bg-sunken/60 hover:text-ink"
    >
      {unfolded[part] ? "Hide" : "Show"} {what}
    </button>
  );

  return (
    <Card className="divide-y">
      {(plans.length > FEW || searching) && (
        <div className="flex h-11 items-center gap-1 px-4">
          <Search size={14} aria-hidden className="shrink-0 text-faint" />
          <input
            type="search"
            aria-label="Search plans"
            placeholder="Search plans by title or path"
            readOnly={!hydrated}
            value={query}
            onChange={({ target }) => search(target.value)}
            className="h-7 min-w-0 flex-1 rounded-md px-1.5 outline-offset-0 placeholder:text-faint"
          />
          <output className="pl-2 text-xs text-faint">
            {searching && plural(found.length, "match", "matches")}
          </output>
        </div>
      )}
      {rows(searching || unfolded.open ? open : open.slice(0, FEW))}
      {!searching && open.length > FEW && fold("open", plural(open.length - FEW, "more plan"))}
      {!searching &&
        finished.length > 0 &&
        fold("finished", plural(finished.length, "finished plan"))}
      {(searching || unfolded.finished) && rows(finished)}
    </Card>
  );
}

function Progress({ done, all }: { done: number; all: number }): ReactNode {
  return (
    <span className="flex items-center gap-2 text-xs text-faint tabular-nums">
      {done} of {all} done
      <span aria-hidden className="h-1 w-14 overflow-hidden rounded-full bg-line">
        <span className="block h-full bg-ok" style={{ width: `${(100 * done) / (all || 1)}%` }} />
      </span>
    </span>
  );
}
