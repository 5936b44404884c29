import { Clock, FolderTree, Square, SquareCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { ListedTask } from "@/lib/plan/task-list";
import { plural } from "@/lib/view/format";
import { WHOLE_REPOSITORY, type ListView, type ShareView } from "@/lib/view/task-list";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Mono } from "../ui/mono";
import { NodeChip } from "../ui/node-chip";

const OPEN_SHARES = 12;

type Select = (node: string) => void;

export function Tasks({ list, onSelect }: { list: ListView; onSelect: Select }): ReactNode {
  const { shares, finished, documents, marking } = list;
  const draw = (some: ShareView[]): ReactNode =>
    some.map((share) => <Share key={share.node} share={share} onSelect={onSelect} />);
  const later = shares.slice(OPEN_SHARES);
  return (
    <Card className="divide-y">
      {draw(shares.slice(0, OPEN_SHARES))}
      {later.length > 0 && (
        <Disclosure summary={plural(later.length, "more worker")}>
          <div className="-mx-4 -mb-4 divide-y border-t">{draw(later)}</div>
        </Disclosure>
      )}
      {finished.length > 0 && (
        <Disclosure
          defaultOpen={shares.length === 0}
          summary={`${plural(finished.length, "finished task")}, which will not run`}
        >
          <TaskRows tasks={finished} />
        </Disclosure>
      )}
      {documents.length > 0 && (
        <Disclosure summary={`${plural(documents.length, "document")} that each worker gets`}>
          <ul className="space-y-1.5">
            {documents.map(({ path, uncommitted }) => (
              <li key={path} className="flex flex-wrap items-center gap-2">
                <Mono>{path}</Mono>
                {uncommitted && <Badge>Uncommitted, as it is now</Badge>}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      {marking && shares.length > 0 && (
        <p className="px-4 py-2.5 text-xs wrap-anywhere text-faint">{marking}</p>
      )}
    </Card>
  );
}

function Share({ share, onSelect }: { share: ShareView; onSelect: Select }): ReactNode {
  const { node, wave, tasks, waits, wholeRepository } = share;
  return (
    <div className="grid gap-x-6 gap-y-2 px-4 py-3 @3xl:grid-cols-[17rem_minmax(0,1fr)]">
      <div className="space-y-1.5 text-xs">
        <p className="flex items-center gap-2 text-faint">
          <NodeChip className="text-ink" onClick={() => onSelect(node)}>
            {node}
          </NodeChip>
          {wave !== null && `Wave ${wave}`}
        </p>
        {waits && (
          <p className="flex gap-1.5 text-faint">
            <Clock size={12} aria-hidden className="mt-0.5 shrink-0" />
            {waits}
          </p>
        )}
        {wholeRepository && (
          <p className="flex gap-1.5 text-warn">
            <FolderTree size={12} aria-hidden className="mt-0.5 shrink-0" />
            {WHOLE_REPOSITORY}
          </p>
        )}
      </div>
      <TaskRows tasks={tasks} />
    </div>
  );
}

function TaskRows({ tasks }: { tasks: ListedTask[] }): ReactNode {
  return (
    <ul className="space-y-1.5">
      {tasks.map(({ id, title, done, hasStepForPerson }) => {
        const Box = done ? SquareCheck : Square;
        return (
          <li key={id} className="flex gap-2">
            <Box size={13} aria-hidden className="mt-1 shrink-0 text-faint" />
            <span className="min-w-0 wrap-anywhere">
              <Mono className="mr-2 text-faint">{id}</Mono>
              {title}
              {hasStepForPerson && !done && (
                <Badge tone="warn" className="ml-2">
                  Has a step for you
                </Badge>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
