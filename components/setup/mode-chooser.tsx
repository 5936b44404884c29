import { useId, type ReactNode } from "react";
import { fieldId, MODE_WORDS, type FieldState } from "@/lib/view/setup";
import { Badge } from "../ui/badge";
import { useHydrated } from "../ui/use-hydrated";
import { Origin } from "./origin";
import type { Typing } from "./use-typing";

interface ModeChooserProps {
  state: FieldState;
  /** The repository is being set up, so one mode is recommended. It is never chosen unasked. */
  isFirst?: boolean;
  typing: Typing;
}

export function ModeChooser({ state, isFirst, typing }: ModeChooserProps): ReactNode {
  const id = useId();
  const hydrated = useHydrated();
  const chosen = typing.typed.mode ?? state.text;
  return (
    <div className="col-span-full">
      <div className="mb-1.5 flex items-baseline justify-between gap-2 text-xs">
        <span className="font-medium">
          <span id={id}>Mode</span>{" "}
          <span className="font-normal text-faint">sets the defaults below</span>
        </span>
        <Origin label="Mode" state={state} onReset={() => typing.type({ mode: null })} />
      </div>
      <div
        id={fieldId("mode")}
        role="radiogroup"
        aria-labelledby={id}
        className="grid gap-2 @4xl/form:grid-cols-3"
      >
        {Object.entries(MODE_WORDS).map(([mode, { name, about }]) => (
          <label
            key={mode}
            className="flex cursor-pointer items-start gap-2 rounded-lg border border-line-strong px-2.5 py-2 hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name={id}
              disabled={!hydrated}
              checked={mode === chosen}
              onChange={() => typing.type({ mode })}
              aria-labelledby={`${id}-${mode}`}
              aria-describedby={`${id}-${mode}-about`}
              className="mt-1 size-3.5 shrink-0 accent-primary"
            />
            <span className="min-w-0">
              <span
                id={`${id}-${mode}`}
                className="flex min-h-5.5 flex-wrap items-center gap-x-2 font-medium"
              >
                {name} {isFirst && mode === "assisted" && <Badge tone="ok">Recommended</Badge>}
              </span>
              <span id={`${id}-${mode}-about`} className="mt-0.5 block text-xs/4.5 text-muted">
                {about}
              </span>
            </span>
          </label>
        ))}
      </div>
    </div>
  );
}
