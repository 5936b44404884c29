import { clsx } from "clsx";
import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { buttonClass, type ButtonLook } from "./button";

export type LinkProps = ComponentProps<typeof NextLink>;

/** Every page is drawn from the store as it is now, so none is fetched ahead. */
export function Link(props: LinkProps): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}

export function ButtonLink({
  variant,
  size,
  className,
  ...props
}: LinkProps & ButtonLook): ReactNode {
  return <Link className={clsx(buttonClass({ variant, size }), className)} {...props} />;
}
