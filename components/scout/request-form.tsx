"use client";

import { Telescope } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import type { ScoutForm, ScoutSubject } from "@/lib/pages/scout-request";
import { BUDGET_FIELDS, parseBudgetEdits, type BudgetEdits } from "@/lib/view/budget-fields";
import type { TypedWorker } from "@/lib/view/setup";
import { scoutUrl } from "@/lib/view/urls";
import { WorkerChooser } from "../setup/worker-chooser";
import { Button } from "../ui/button";
import { useAction } from "../ui/use-action";
import { useHydrated } from "../ui/use-hydrated";
import { useStored } from "../ui/use-stored";
import { TermsLine } from "./terms-line";

interface RequestFormProps {
  subject: ScoutSubject;
  form: ScoutForm;
  /** False for a sprint contract, which has no place for a critic's report. */
  offersCritic?: boolean;
}

/** What the person has set, over what the form came with. It stays for their next request. */
interface Choices {
  critic?: boolean;
  edits: BudgetEdits;
  worker?: TypedWorker;
}
const NO_CHOICES: Choices = { edits: {} };

const WORDS = {
  new: {
    label: "What should be built?",
    example: "Let people export their notes as Markdown, from the command line and the web.",
    submit: "Start the scout",
  },
  from: {
    label: "Anything to add?",
    example: "Optional. Keep the migration in a wave of its own.",
    submit: "Start the scout",
  },
  revision: {
    label: "What should change?",
    example: "Give the migration a wave of its own, and say which errors the parser returns.",
    submit: "Send to the scout",
  },
};

/** Asking is the scout's approval, so the form shows the worker and the ceilings that it gets. */
export function RequestForm({
  subject,
  form: { terms, workers, hasWorker, earlier },
  offersCritic = true,
}: RequestFormProps): ReactNode {
  const router = useRouter();
  const hydrated = useHydrated();
  const { askScoutAction } = useActions();
  const [pending, perform] = useAction();
  const about = subject.kind === "run" ? subject.id : JSON.stringify(subject);
  const [typed, setTyped] = useStored<string | null>(`request:${about}`, null);
  const [choices, choose] = useStored(`request-choices:${about}`, NO_CHOICES);
  const [typedFrom, setFrom] = useStored<string | null>(`request-from:${about}`, null);
  const from = subject.kind === "new" ? (typedFrom ?? subject.from ?? "") : "";
  const { edits } = choices;
  const critic = offersCritic && (choices.critic ?? earlier?.critic ?? false);
  const shown: TypedWorker = hasWorker
    ? { worker: terms.worker.kind, command: terms.command ?? "", model: terms.model ?? "" }
    : { worker: "", command: "", model: "" };
  const chosen = choices.worker ?? (hasWorker ? undefined : shown);
  const option = workers.find(({ kind }) => kind === chosen?.worker);
  const canWork = !chosen || (option?.takesCommand ? chosen.command.trim() !== "" : !!option);

  const request = typed ?? earlier?.request ?? "";
  const { budget, invalid } = parseBudgetEdits(edits);
  const ceilings: Partial<Record<string, number | null>> = terms.budget;
  const words = WORDS[subject.kind !== "new" ? "revision" : from ? "from" : "new"];
  const ready =
    hydrated && !pending && canWork && (request + from).trim() !== "" && invalid.length === 0;
  const submit = (): void => {
    if (!ready) return;
    perform(async () => {
      const result = await askScoutAction(subject, {
        request,
        from,
        critic,
        budget,
        shown: terms.worker,
        chosen,
      });
      if ("error" in result) return result;
      setTyped(null);
      setFrom(null);
      router.push(scoutUrl(result.scout));
    });
  };

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <label className="block space-y-1.5">
        <span className="block font-medium">{words.label}</span>
        <textarea
          autoFocus
          readOnly={!hydrated}
          placeholder={words.example}
          className="field block field-sizing-content max-h-80 min-h-28 w-full py-2 leading-relaxed"
          value={request}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key, metaKey, ctrlKey }) =>
            key === "Enter" && (metaKey || ctrlKey) && submit()
          }
        />
      </label>
      {subject.kind === "new" && (
        <label className="block space-y-1">
          <span className="block text-xs font-medium">Plan from a file or an issue</span>
          <input
            spellCheck={false}
            readOnly={!hydrated}
            placeholder="docs/spec.md, a task list, or an issue's number or address"
            className="field w-full"
            value={from}
            onChange={({ target }) => setFrom(target.value)}
          />
        </label>
      )}
      {chosen && (
        <WorkerChooser
          workers={workers}
          value={chosen}
          onChange={(change) => choose({ ...choices, worker: { ...chosen, ...change } })}
        />
      )}
      <fieldset className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <legend className="mb-1.5 text-xs text-faint">
          The scout&apos;s ceilings, over all its drafts
        </legend>
        {BUDGET_FIELDS.filter(({ key }) => key in ceilings).map(({ key, label }) => (
          <label key={key} className="space-y-1">
            <span className="block text-xs font-medium">{label}</span>
            <input
              inputMode="decimal"
              readOnly={!hydrated}
              placeholder={invalid.includes(key) ? undefined : "No ceiling"}
              aria-invalid={invalid.includes(key)}
              className="field w-full tabular-nums aria-invalid:border-danger"
              value={edits[key] ?? ceilings[key] ?? ""}
              onChange={({ target }) =>
                choose({ ...choices, edits: { ...edits, [key]: target.value } })
              }
            />
            {invalid.includes(key) && (
              <span role="alert" className="block text-xs text-danger">
                Not a valid ceiling.
              </span>
            )}
          </label>
        ))}
      </fieldset>
      {offersCritic && (
        <label className="flex items-start gap-2">
          <input
            type="checkbox"
            className="mt-0.75 size-3.5 shrink-0 accent-primary"
            disabled={!hydrated}
            checked={critic}
            onChange={({ target }) => choose({ ...choices, critic: target.checked })}
          />
          Have a critic check each brief against the code
        </label>
      )}
      <div className="flex flex-wrap items-center gap-x-6 gap-y-3 border-t pt-4">
        <div className="min-w-0 flex-1 basis-64">
          <TermsLine
            terms={
              chosen
                ? {
                    ...terms,
                    workerLabel: option?.label ?? "The worker",
                    model: chosen.model,
                    command: undefined,
                  }
                : terms
            }
          />
          {hasWorker && (
            <button
              type="button"
              disabled={!hydrated}
              className="link mt-1 text-xs"
              onClick={() => choose({ ...choices, worker: chosen ? undefined : shown })}
            >
              {chosen ? `Back to ${terms.workerLabel}` : "Choose another worker"}
            </button>
          )}
        </div>
        <Button
          type="submit"
          variant="primary"
          aria-busy={pending}
          disabled={!ready}
          className="max-sm:w-full"
        >
          <Telescope aria-hidden />
          {words.submit}
        </Button>
      </div>
    </form>
  );
}
