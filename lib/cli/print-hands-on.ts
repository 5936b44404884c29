import { inert } from "../text/inert";
import type { Gate } from "../view/gate/gate";
import type { Offer } from "../view/gate/offers";
import { commandLine } from "./command-line";
import { lines, styled } from "./output";

export function describeHandsOn({ run, handsOn, additions }: Gate): string {
  const added = additions.flatMap(({ name, title, mark, detail, files }) => [
    `${title}: ${mark.label.toLowerCase()}.${detail ? ` ${detail}` : ""}`,
    files.length > 0 && `  ${commandLine(run, "diff", name)}`,
  ]);
  const { workspace, app, base, preview } = handsOn ?? {};
  const facts = lines(
    ...added,
    ...(workspace?.folders ?? []).map(({ path }) => `Workspace: ${path}`),
    preview?.url && `The app: ${preview.url}`,
  );
  const notes = [workspace, app, base].flatMap((row) => row?.notes ?? []).join(" ");
  return lines(inert(facts), notes && styled("yellow", notes));
}

export function handsOnOffers({ handsOn, additions }: Gate): Offer[] {
  const rows = [handsOn?.base, handsOn?.workspace, handsOn?.app, ...additions];
  return rows.flatMap((row) => row?.offers ?? []);
}
