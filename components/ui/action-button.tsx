"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { Button, type ButtonProps } from "./button";
import { useAction, type Action } from "./use-action";
import { useHydrated } from "./use-hydrated";

/** Acts in one click, and takes no second click until the first is answered. */
export function ActionButton({
  action,
  disabled,
  className,
  ...props
}: ButtonProps & { action: Action }): ReactNode {
  const [pending, perform] = useAction();
  const hydrated = useHydrated();
  return (
    <Button
      {...props}
      className={clsx(pending && "animate-pulse", className)}
      aria-busy={pending}
      disabled={disabled || pending || !hydrated}
      onClick={() => perform(action)}
    />
  );
}
