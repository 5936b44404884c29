"use client";

import { useId, type ReactNode } from "react";
import type { TypedWorker, WorkerOption } from "@/lib/view/setup";
import { GlyphIcon } from "../ui/glyph";
import { useHydrated } from "../ui/use-hydrated";

interface WorkerChooserProps {
  workers: WorkerOption[];
  value: TypedWorker;
  /** Gets only what changed. */
  onChange: (change: Partial<TypedWorker>) => void;
  /** Some node runs the command, whichever worker the others use. */
  needsCommand?: boolean;
  /** For links to its fields. A page may hold a second chooser, so there is no fixed default. */
  fieldId?: (key: keyof TypedWorker) => string;
  /** What stands at the end of a field's label. */
  aside?: (key: keyof TypedWorker) => ReactNode;
}

export function WorkerChooser({
  workers,
  value,
  onChange,
  needsCommand,
  fieldId,
  aside,
}: WorkerChooserProps): ReactNode {
  const name = useId();
  const idOf = fieldId ?? ((key: string): string => `${name}-${key}`);
  const hydrated = useHydrated();
  const chosen = workers.find(({ kind }) => kind === value.worker);
  const label = (key: keyof TypedWorker, text: string): ReactNode => (
    <div className="mb-1.5 flex items-baseline justify-between gap-2 text-xs">
      {key === "worker" ? (
        <span id={name} className="font-medium">
          {text}
        </span>
      ) : (
        <label htmlFor={idOf(key)} className="font-medium">
          {text}
        </label>
      )}
      {aside?.(key)}
    </div>
  );
  return (
    <div className="@container/worker grid gap-4">
      <div>
        {label("worker", "Worker")}
        <div
          id={idOf("worker")}
          role="radiogroup"
          aria-labelledby={name}
          className="grid grid-cols-2 gap-2 @xl/worker:grid-cols-4"
        >
          {workers.map(({ kind, label, takesCommand, installed }) => (
            <label
              key={kind}
              className="flex cursor-pointer items-start gap-2 rounded-lg border border-line-strong px-2.5 py-2 hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft"
            >
              <input
                type="radio"
                name={name}
                disabled={!hydrated}
                checked={kind === value.worker}
                onChange={() => onChange({ worker: kind })}
                className="mt-0.75 size-3.5 shrink-0 accent-primary"
              />
              <span className="min-w-0">
                <span className="block font-medium">{label}</span>
                <span className="flex items-center gap-1 text-xs text-muted">
                  {!takesCommand && installed && (
                    <GlyphIcon glyph="check" className="size-3 text-ok" />
                  )}
                  {takesCommand ? "You name it" : installed ? "Installed" : "Not installed"}
                </span>
              </span>
            </label>
          ))}
        </div>
      </div>
      {(!chosen || chosen.takesCommand || needsCommand) && (
        <div>
          {label("command", "Command")}
          <textarea
            id={idOf("command")}
            rows={1}
            spellCheck={false}
            readOnly={!hydrated}
            placeholder={chosen?.example ?? "Any program that edits files"}
            className="field code-field"
            value={value.command}
            onChange={({ target }) =>
              onChange({ command: target.value, worker: value.worker || "command" })
            }
          />
        </div>
      )}
      <div>
        {label("model", "Model")}
        <input
          id={idOf("model")}
          spellCheck={false}
          readOnly={!hydrated}
          placeholder="The worker's own"
          className="field w-full"
          value={value.model}
          onChange={({ target }) => onChange({ model: target.value })}
        />
      </div>
    </div>
  );
}
