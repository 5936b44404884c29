import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-primary text-white shadow-card hover:brightness-95",
  secondary: "border border-line-strong bg-surface text-ink shadow-card hover:bg-sunken",
  danger: "border border-line-strong bg-surface text-danger shadow-card hover:bg-danger-soft",
  ghost: "text-muted hover:bg-sunken hover:text-ink",
};

const SIZES = { sm: "h-7 px-2.5 text-xs", md: "h-8 px-3 text-sm", icon: "size-8" };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that should look like a button. */
export function buttonClass({ variant = "secondary", size = "md" }: ButtonLook = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition disabled:opacity-50 [&>svg]:size-3.5",
    VARIANTS[variant],
    SIZES[size],
  );
}

export type ButtonProps = ComponentProps<"button"> & ButtonLook;

export function Button({ variant, size, className, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" className={clsx(buttonClass({ variant, size }), className)} {...props} />
  );
}
