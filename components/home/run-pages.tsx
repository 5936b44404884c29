import type { ReactNode } from "react";
import type { Summary } from "@/lib/run/summary";
import { pageOf } from "@/lib/view/paging";
import { ButtonLink } from "../ui/link";
import { RunList } from "./run-list";

interface RunPagesProps {
  /** The key in the address that holds this list's page. */
  name: string;
  query: Record<string, string | string[] | undefined>;
  runs: Summary[];
  now: number;
}

export function RunPages({ name, query, runs, now }: RunPagesProps): ReactNode {
  const { rows, page, pages } = pageOf(runs, query[name]);
  const link = (label: string, to: number): ReactNode => (
    <ButtonLink href={{ query: { ...query, [name]: to } }} scroll={false} size="sm">
      {label}
    </ButtonLink>
  );
  return (
    <>
      <RunList runs={rows} now={now} />
      {pages > 1 && (
        <p className="mt-2.5 flex items-center justify-end gap-2 text-xs text-faint">
          Page {page} of {pages}
          {page > 1 && link("Newer", page - 1)}
          {page < pages && link("Older", page + 1)}
        </p>
      )}
    </>
  );
}
