import { useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus, Search } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { plural } from "@/lib/view/format";
import { Button, type ButtonProps } from "../ui/button";

interface ToolbarProps {
  query: string;
  matches: number;
  onQuery: (query: string) => void;
  onNextMatch: () => void;
  whole: boolean;
  onFit: () => void;
  children: ReactNode;
}

export function Toolbar({
  query,
  matches,
  onQuery,
  onNextMatch,
  whole,
  onFit,
  children,
}: ToolbarProps): ReactNode {
  const { zoomIn, zoomOut } = useReactFlow();
  const search = useRef<HTMLInputElement>(null);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select")) return;
      event.preventDefault();
      search.current?.focus();
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);

  return (
    <div className="flex h-11 items-center gap-1 border-b bg-surface pr-1.5 pl-3.5">
      <Search size={14} aria-hidden className="shrink-0 text-faint" />
      <input
        ref={search}
        type="search"
        aria-label="Search the graph"
        aria-keyshortcuts="/"
        placeholder="Search nodes and files"
        value={query}
        onChange={(event) => onQuery(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && onNextMatch()}
        className="h-7 w-56 min-w-0 rounded-md px-1.5 outline-offset-0 placeholder:text-faint"
      />
      <output className="mr-auto pl-1 text-xs whitespace-nowrap text-faint">
        {query.trim() && plural(matches, "match", "matches")}
      </output>
      {children}
      <ToggleButton label="Zoom out" onClick={() => zoomOut()}>
        <Minus />
      </ToggleButton>
      <ToggleButton label="Zoom in" onClick={() => zoomIn()}>
        <Plus />
      </ToggleButton>
      <ToggleButton label="Fit the whole graph" pressed={whole} onClick={onFit}>
        <Maximize />
      </ToggleButton>
    </div>
  );
}

/** Without `pressed`, it is a plain button that looks like the toggles beside it. */
export function ToggleButton({
  label,
  pressed,
  ...props
}: ButtonProps & { label: string; pressed?: boolean }): ReactNode {
  return (
    <Button
      {...props}
      variant="ghost"
      size="icon"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
    />
  );
}
