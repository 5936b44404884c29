import clsx from "clsx";
import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { fieldId, type Field, type FieldState, type Setup } from "@/lib/view/setup";
import { Button } from "../ui/button";
import { GlyphIcon } from "../ui/glyph";
import { Mono } from "../ui/mono";
import { useHydrated } from "../ui/use-hydrated";
import { Origin } from "./origin";
import type { Typing } from "./use-typing";

interface SettingFieldProps {
  field: Field;
  state: FieldState;
  repos: Setup["repos"];
  typing: Typing;
}

export function SettingField({ field, state, repos, typing }: SettingFieldProps): ReactNode {
  const { key, kind, label, scope, choices = {} } = field;
  const hydrated = useHydrated();
  const id = fieldId(key);
  const text = typing.typed[key] ?? state.text;
  const invalid = typing.invalid.includes(key);
  const uncapped = key === "maxUsd" && text.trim() === "";
  const byName = kind === "folders" && repos;
  const hint = byName ? "The plan also changes these." : (state.hint ?? field.hint);
  const set = (value: string | null): void => typing.type({ [key]: value });
  const control = {
    id,
    disabled: !hydrated || state.locked,
    "aria-invalid": invalid,
    "aria-describedby": `${id}-hint`,
  };
  const typable = {
    ...control,
    value: text,
    spellCheck: false,
    placeholder: state.empty ?? field.empty ?? "None",
    onChange: ({ target }: { target: { value: string } }) => set(target.value),
  };

  return (
    <div className="min-w-0">
      <div className="mb-1.5 flex items-baseline justify-between gap-2 text-xs">
        <label htmlFor={id} className="font-medium whitespace-nowrap">
          {label} {scope && <span className="font-normal text-faint">{scope}</span>}
        </label>
        <Origin label={label} state={state} onReset={() => set(null)} />
      </div>
      {byName ? (
        <Folders id={id} repos={repos} text={text} disabled={control.disabled} onChange={set} />
      ) : kind === "choice" ? (
        <select {...control} value={text} onChange={typable.onChange} className="field w-full">
          {Object.entries(choices).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      ) : kind === "switch" ? (
        <input
          {...control}
          type="checkbox"
          checked={text === "true"}
          onChange={({ target }) => set(String(target.checked))}
          className="size-4 accent-primary"
        />
      ) : kind === "number" || kind === "text" ? (
        <input
          {...typable}
          inputMode={kind === "number" ? "decimal" : undefined}
          className={clsx(
            "field w-full tabular-nums aria-invalid:border-danger",
            uncapped && "border-warn! bg-warn-soft! placeholder:text-warn!",
          )}
        />
      ) : (
        <textarea {...typable} rows={1} className="field code-field aria-invalid:border-danger" />
      )}
      {state.detected && text === "" && (
        <div className="mt-1.5 flex items-start gap-2 rounded-md bg-accent-soft py-1 pr-1 pl-2">
          <Sparkles size={13} aria-hidden className="mt-1.75 shrink-0 text-accent" />
          <Mono className="min-w-0 flex-1 py-1.5 whitespace-pre-wrap">{state.detected}</Mono>
          <Button size="sm" disabled={!hydrated} onClick={() => set(state.detected ?? "")}>
            Use<span className="sr-only"> the detected {label.toLowerCase()}</span>
          </Button>
        </div>
      )}
      <p id={`${id}-hint`} className="mt-1.5 text-xs wrap-anywhere text-faint empty:hidden">
        {invalid ? (
          <span role="alert" className="text-danger">
            {field.group === "budget" ? "Not a valid ceiling." : `Not valid. ${hint ?? ""}`}
          </span>
        ) : uncapped ? (
          <span className="flex gap-1 text-warn">
            <GlyphIcon glyph="alert" className="mt-0.5 size-3" />
            Spending has no limit.
          </span>
        ) : (
          hint
        )}
      </p>
    </div>
  );
}

interface FoldersProps {
  id: string;
  repos: NonNullable<Setup["repos"]>;
  text: string;
  disabled?: boolean;
  onChange: (text: string) => void;
}

/** One input for each repository, over the same NAME=FOLDER lines. */
function Folders({ id, repos, text, disabled, onChange }: FoldersProps): ReactNode {
  const pairs = text.split("\n").map((line) => /^([^=]+)=(.*)$/.exec(line));
  const given = new Map(pairs.flatMap((pair) => (pair ? [[pair[1], pair[2]]] : [])));
  const linesWith = (name: string, dir: string): string =>
    [...new Map(given).set(name, dir)]
      .filter(([, folder]) => folder?.trim())
      .map((pair) => pair.join("="))
      .join("\n");
  return (
    <div className="space-y-1.5">
      {repos.map(({ name, sibling }, index) => (
        <div key={name} className="field flex items-center gap-2 py-0! focus-within:border-accent">
          <span className="max-w-1/2 truncate border-r pr-2 text-xs font-medium">{name}</span>
          <input
            id={index === 0 ? id : undefined}
            aria-label={`Folder of ${name}`}
            disabled={disabled}
            spellCheck={false}
            placeholder={sibling}
            value={given.get(name) ?? ""}
            onChange={({ target }) => onChange(linesWith(name, target.value))}
            className="h-7.5 min-w-0 flex-1 font-mono text-xs outline-none placeholder:text-faint"
          />
        </div>
      ))}
    </div>
  );
}
