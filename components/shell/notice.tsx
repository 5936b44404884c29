import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "../ui/button";

/** Stands in for a page that cannot be shown. */
export function Notice({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto max-w-lg px-4 py-28 text-center">
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      <p className="mt-2 mb-6 wrap-anywhere text-muted">{children}</p>
      <Link href="/" className={buttonClass()}>
        Go to the home page
      </Link>
    </div>
  );
}
