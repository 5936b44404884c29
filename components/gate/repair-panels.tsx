"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Mono } from "@/components/ui/mono";
import type { WorkerView } from "@/lib/view/gate/workers";
import { Confirm } from "./confirm";
import { useRetryNote } from "./use-retry-note";

interface PanelProps {
  worker: WorkerView;
  quiet: boolean;
  close(): void;
}

export function RetryPanel({ worker, quiet, close }: PanelProps): ReactNode {
  const [typed, setTyped] = useRetryNote(worker.id);
  const { note = "", model = "" } = typed ?? {};
  const finish = (): void => {
    setTyped(undefined);
    close();
  };
  const retry = {
    node: worker.id,
    note: note.trim() || undefined,
    model: model.trim() || undefined,
  };
  return (
    <>
      <label className="block space-y-1">
        <span className="block text-xs text-muted">Note for {worker.title}</span>
        <textarea
          autoFocus={!typed}
          rows={3}
          value={note}
          onChange={({ target }) => setTyped({ note: target.value, model, quiet })}
          placeholder="What should it do differently? It carries on from its own work."
          className="field block w-full"
        />
      </label>
      <label className="block space-y-1">
        <span className="block text-xs text-muted">Model</span>
        <input
          value={model}
          onChange={({ target }) => setTyped({ note, model: target.value, quiet })}
          placeholder={worker.model ?? "The worker's default"}
          className="field w-64 max-w-full"
        />
      </label>
      <Confirm request={{ kind: "retry", retries: [retry] }} close={finish}>
        Retry {worker.title}
      </Confirm>
    </>
  );
}

export function KeepPanel({ worker, close }: PanelProps): ReactNode {
  const attempt = worker.earlier?.attempt;
  return (
    <>
      <p className="text-muted">
        The wave merges with the work of attempt {attempt}, as it was when it was sent back. What
        came after stays under a ref.
      </p>
      <Confirm
        request={{ kind: "drop", node: worker.id, paths: [], keepEarlier: true }}
        close={close}
      >
        Keep attempt {attempt}
      </Confirm>
    </>
  );
}

export function TakeOverPanel({ worker, close }: PanelProps): ReactNode {
  return (
    <>
      <p className="text-muted">
        Edit the files in its worktree; there is no need to commit. Your edits are then audited like
        its own, and any other worker that failed runs again.
      </p>
      {worker.worktrees.map((folder) => (
        <Folder key={folder} folder={folder} />
      ))}
      <Confirm request={{ kind: "resume" }} close={close}>
        Use my edits
      </Confirm>
    </>
  );
}

export function DropPanel({ worker, close }: PanelProps): ReactNode {
  const dependents = worker.dependents ?? [];
  return (
    <>
      <p className="text-muted">
        The wave merges without it, and its work stays under a ref.{" "}
        {dependents.length === 0
          ? "No other node names it as a dependency."
          : "These depend on it, and will run without its changes:"}
      </p>
      {dependents.length > 0 && (
        <ul aria-label="Dependents" className="divide-y rounded-lg border bg-surface">
          {dependents.map(({ id, title, headline }) => (
            <li key={id} className="px-3 py-1.5 wrap-anywhere">
              <span className="mr-2 font-medium">{title}</span>{" "}
              <span className="text-faint">{headline}</span>
            </li>
          ))}
        </ul>
      )}
      {worker.earlier && (
        <p className="font-medium">
          This also drops attempt {worker.earlier.attempt}, which had succeeded.
          {worker.earlier.canKeep && " To keep that, choose Keep earlier work."}
        </p>
      )}
      <Confirm danger request={{ kind: "drop", node: worker.id, paths: [] }} close={close}>
        Drop {worker.title}
      </Confirm>
    </>
  );
}

function Folder({ folder }: { folder: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  return (
    <div className="flex flex-wrap items-center rounded-lg border bg-surface py-0.5 pr-0.5 pl-3">
      <Mono data-worktree className="min-w-0 flex-1 basis-56 py-1 select-all">
        {folder}
      </Mono>
      <a
        href={`vscode://file${folder.split("/").map(encodeURIComponent).join("/")}`}
        className={buttonClass({ variant: "ghost", size: "sm" })}
      >
        Open in VS Code
      </a>
      <Button
        variant="ghost"
        size="icon"
        aria-label={copied ? "Copied" : "Copy the path"}
        onClick={() => navigator.clipboard.writeText(folder).then(() => setCopied(true))}
      >
        {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
      </Button>
    </div>
  );
}
