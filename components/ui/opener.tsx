"use client";

import type { ReactNode } from "react";
import { Button, type ButtonProps } from "./button";
import { useHydrated } from "./use-hydrated";

/** A small button that unfolds a panel in place. */
export function Opener({ open, ...props }: ButtonProps & { open?: boolean }): ReactNode {
  const hydrated = useHydrated();
  return <Button size="sm" disabled={!hydrated} aria-expanded={open} {...props} />;
}
