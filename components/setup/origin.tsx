import type { ReactNode } from "react";
import type { FieldState } from "@/lib/view/setup";
import { useHydrated } from "../ui/use-hydrated";

interface OriginProps {
  label: string;
  state: FieldState | undefined;
  onReset: () => void;
}

/** Where a field's value comes from, and the way to take a choice back. */
export function Origin({ label, state, onReset }: OriginProps): ReactNode {
  const hydrated = useHydrated();
  if (!state?.origin) return null;
  if (!state.chosen) return <span className="truncate text-2xs text-faint">{state.origin}</span>;
  return (
    <button
      type="button"
      title={`${state.origin}. Go back to the default.`}
      disabled={!hydrated}
      onClick={onReset}
      className="flex items-center gap-1 rounded text-2xs font-medium text-accent hover:underline"
    >
      <span aria-hidden className="size-1.5 rounded-full bg-accent" />
      Reset<span className="sr-only"> {label}</span>
    </button>
  );
}
