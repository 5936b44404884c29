import type { ReactNode } from "react";

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="space-y-2.5 border-t pt-4 first-of-type:border-t-0 first-of-type:pt-0">
      <h3 className="text-2xs font-semibold tracking-wider text-faint uppercase">{title}</h3>
      {children}
    </section>
  );
}
