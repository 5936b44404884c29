import type { ReactNode } from "react";
import { fieldId, type SettingKey } from "@/lib/view/setup";
import { buttonClass, type ButtonLook } from "../ui/button";

interface FieldLinkProps {
  to: SettingKey;
  /** Makes it look like a button. */
  look?: ButtonLook;
  className?: string;
  children: ReactNode;
}

/** Puts the cursor into a field of the form, in the middle of the window. */
export function FieldLink({ to, look, className, children }: FieldLinkProps): ReactNode {
  return (
    <a
      href={`#${fieldId(to)}`}
      className={look ? buttonClass(look) : className}
      onClick={(event) => {
        event.preventDefault();
        const field = document.getElementById(fieldId(to));
        field?.scrollIntoView({ block: "center" });
        (field?.querySelector("input") ?? field)?.focus({ preventScroll: true });
      }}
    >
      {children}
    </a>
  );
}
