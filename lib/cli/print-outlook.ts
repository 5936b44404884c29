// What the gate page has around the review itself.
import { inert } from "../text/inert";
import { listed } from "../text/list";
import type { Gate } from "../view/gate/gate";
import { styled } from "./output";

const LISTED_FILES = 10;

export function describeNext({ outlook }: Gate): string {
  const nodes = outlook.next?.nodes ?? [];
  const names = nodes.map(({ id, exemption }) => (exemption ? `${id} (${exemption})` : id));
  const tasks = nodes.flatMap(({ id, headline, exemption }) =>
    headline && !exemption ? `  ${id}: ${headline}` : [],
  );
  return [`Next: ${names.join(", ")}.`, ...tasks].join("\n");
}

export function describeRevised({ groups }: Gate): string {
  const files = groups.flatMap((group) => group.files).filter(({ flag }) => flag === "revised");
  if (files.length === 0) return "";
  const labels = files.map(({ label }) => label);
  return `Changed since your last look: ${listed(labels, LISTED_FILES)}.`;
}

export function describeClosing({ outlook: { closing } }: Gate): string[] {
  const list = (title: string, items: string[]): string =>
    items.length === 0
      ? ""
      : [styled("bold", title), ...items.map((item) => inert(`  - ${item}`))].join("\n");
  const checklist = (closing?.checklist ?? []).flatMap(({ items }) =>
    items.map(({ description, command }) => (command ? `${description}: ${command}` : description)),
  );
  return [
    list("Acceptance, for you to judge:", closing?.acceptance ?? []),
    list("After landing (Wavegate runs none of this):", checklist),
  ];
}
