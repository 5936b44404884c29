import type { ReactNode } from "react";
import type { Picture } from "@/lib/view/picture/picture";

export function Legend({
  picture,
  showsDistant,
  hasSelection,
}: {
  picture: Picture;
  showsDistant: boolean;
  hasSelection: boolean;
}): ReactNode {
  const keys = hasSelection
    ? [
        { label: "It depends on", line: "border-t-2 border-accent" },
        { label: "Depends on it", line: "border-t-2 border-dashed border-info" },
      ]
    : [
        picture.boxes.some(({ shape }) => shape === "line") && {
          label: "Human gate",
          line: "border-t border-dashed border-accent",
        },
        showsDistant &&
          picture.links.some(({ kind }) => kind === "distant") && {
            label: "Builds on",
            line: "border-t-2 border-dotted border-line-strong",
          },
        picture.links.some(({ kind }) => kind === "backward") && {
          label: "Closes a cycle",
          line: "border-t-2 border-danger",
        },
        picture.arcs.length > 0 && {
          label: "Same file",
          line: "h-2 rounded-t-full border border-b-0 border-danger",
        },
      ].flatMap((key) => key || []);
  return (
    <ul
      aria-label="Legend"
      className="mr-3 hidden gap-4 text-xs whitespace-nowrap text-faint @3xl:flex"
    >
      {keys.map(({ label, line }) => (
        <li key={label} className="flex items-center gap-1.5">
          <span className={`w-4 ${line}`} />
          {label}
        </li>
      ))}
    </ul>
  );
}
