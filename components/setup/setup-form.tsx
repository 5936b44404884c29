"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { FIELD_GROUPS, fieldId, FIELDS, type Field, type Setup } from "@/lib/view/setup";
import { Card } from "../ui/card";
import { GlyphIcon } from "../ui/glyph";
import { ModeChooser } from "./mode-chooser";
import { Origin } from "./origin";
import { SettingField } from "./setting-field";
import type { Typing } from "./use-typing";
import { WorkerChooser } from "./worker-chooser";

const IN_CHOOSER = ["worker", "command", "model", "mode"];

interface SetupFormProps {
  setup: Setup;
  typing: Typing;
  /** What becomes of the values, while nothing is wrong with them. */
  status: ReactNode;
  /** The buttons of the last row. */
  children: ReactNode;
}

export function SetupForm({ setup, typing, status, children }: SetupFormProps): ReactNode {
  const { fields, workers, repos, needsCommand } = setup;
  const { typed, saving, error, type, flush } = typing;
  const textOf = (key: Field["key"]): string => typed[key] ?? fields[key]?.text ?? "";
  const inputs = (group: string): ReactNode =>
    FIELDS.filter((field) => field.group === group && !IN_CHOOSER.includes(field.key)).map(
      (field) => {
        const state = fields[field.key];
        return state && <SettingField key={field.key} {...{ field, state, repos, typing }} />;
      },
    );

  return (
    <Card className="@container/form divide-y" onBlur={() => void flush()}>
      {Object.entries(FIELD_GROUPS).map(([group, { title, about }]) => (
        <div
          key={group}
          id={group === "budget" ? group : undefined}
          className="grid gap-x-8 gap-y-3 p-4 @3xl/form:grid-cols-[13rem_minmax(0,1fr)] @3xl/form:p-5"
        >
          <div>
            <h3 className="font-semibold">{title}</h3>
            <p className="mt-0.5 text-xs/4.5 text-faint">{about}</p>
          </div>
          <div
            className={clsx(
              "grid content-start gap-4",
              group === "budget" ? "grid-cols-2 @5xl/form:grid-cols-4" : "@xl/form:grid-cols-2",
            )}
          >
            {group === "worker" && (
              <div className="col-span-full">
                <WorkerChooser
                  workers={workers}
                  needsCommand={needsCommand}
                  value={{
                    worker: textOf("worker"),
                    command: textOf("command"),
                    model: textOf("model"),
                  }}
                  onChange={type}
                  fieldId={fieldId}
                  aside={(key) => (
                    <Origin label={key} state={fields[key]} onReset={() => type({ [key]: null })} />
                  )}
                />
              </div>
            )}
            {group === "policies" && fields.mode && (
              <ModeChooser state={fields.mode} isFirst={setup.isFirst} typing={typing} />
            )}
            {inputs(group)}
          </div>
        </div>
      ))}
      <div
        className={clsx(
          "bottom-0 flex flex-wrap items-center gap-2 rounded-b-xl bg-sunken px-4 py-3 shadow-[0_-1px_var(--color-line)] @3xl/form:px-5",
          (error || setup.unsaved > 0) && "sm:sticky",
        )}
      >
        <p
          role="status"
          data-saving={saving || undefined}
          className={clsx(
            "flex min-w-0 flex-1 basis-64 gap-1.5 text-xs wrap-anywhere whitespace-pre-line",
            error ? "text-danger" : "text-faint",
          )}
        >
          {error && <GlyphIcon glyph="alert" className="mt-px" />}
          {error ?? (saving ? "Saving…" : status)}
        </p>
        {children}
      </div>
    </Card>
  );
}
