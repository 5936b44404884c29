import clsx from "clsx";
import type { ReactNode } from "react";
import type { Editing, Field } from "./use-revision";

interface TextFieldProps {
  editing: Editing;
  field: Field;
  label: string;
  /** What the plan holds there. */
  saved: string;
  placeholder?: string;
  code?: boolean;
}

export function TextField({
  editing,
  field,
  label,
  saved,
  placeholder,
  code,
}: TextFieldProps): ReactNode {
  return (
    <textarea
      aria-label={label}
      placeholder={placeholder}
      spellCheck={!code}
      className={clsx(
        "field block field-sizing-content max-h-[28rem] w-full py-2 leading-relaxed",
        code && "bg-sunken! font-mono text-xs! [tab-size:4]",
      )}
      value={editing.typedIn(field) ?? saved}
      onChange={({ target }) => editing.edit({ ...field, text: target.value })}
    />
  );
}
