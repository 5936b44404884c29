"use client";

import type { ReactNode } from "react";
import type { LandingForm } from "@/lib/view/gate/landing";
import { Confirm } from "./confirm";
import { useLandingChoices } from "./use-landing-choices";

interface FormProps {
  form: LandingForm;
  close(): void;
}

function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="block min-w-0 flex-1 basis-48 space-y-1">
      <span className="block text-xs text-muted">{label}</span>
      {children}
    </label>
  );
}

export function SquashForm({ form, close }: FormProps): ReactNode {
  const { typed, type, applied } = useLandingChoices(form.pushed);
  const message = typed.squash?.message ?? form.squash.message;
  return (
    <>
      <Field label="Commit message">
        <textarea
          rows={6}
          value={message}
          onChange={({ target }) => type("squash", { message: target.value })}
          className="field h-auto w-full py-2 font-mono text-xs"
        />
      </Field>
      <Confirm
        request={applied({ kind: "land", squash: true })}
        disabled={!message.trim()}
        staysOpen
        close={close}
      >
        Squash with this message
      </Confirm>
    </>
  );
}

export function RequestForm({ form, close }: FormProps): ReactNode {
  const { typed, type, applied } = useLandingChoices(form.pushed);
  const values = { ...form.pr, ...typed.pr };
  const input = (key: "title" | "remote" | "branch", placeholder: string): ReactNode => (
    <input
      value={values[key]}
      placeholder={placeholder}
      onChange={({ target }) => type("pr", { [key]: target.value })}
      className="field w-full"
    />
  );
  return (
    <>
      <Field label="Title">{input("title", form.updates ? "As it is now" : form.pr.title)}</Field>
      <Field label="Description">
        <textarea
          rows={3}
          value={values.message}
          placeholder={
            form.updates
              ? "Left empty, the description stays as it is now."
              : "The reports, acceptance list and checks follow what you write here."
          }
          onChange={({ target }) => type("pr", { message: target.value })}
          className="field h-auto w-full py-2"
        />
      </Field>
      <div className="flex flex-wrap gap-3">
        <Field label="Remote">{input("remote", "Where git would push")}</Field>
        <Field label="Branch">{input("branch", form.pr.branch)}</Field>
      </div>
      {!form.updates && (
        <label className="flex w-fit items-center gap-2">
          <input
            type="checkbox"
            checked={values.draft}
            onChange={({ target }) => type("pr", { draft: target.checked })}
            className="size-3.5 accent-primary"
          />
          Open as a draft
        </label>
      )}
      <Confirm request={applied({ kind: "land", pr: true })} staysOpen close={close}>
        {form.updates ? "Push and update" : "Push and open"}
      </Confirm>
    </>
  );
}
