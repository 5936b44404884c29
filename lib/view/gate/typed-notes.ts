import type { Retry } from "../../run/events";
import type { Offer } from "./offers";

/** An offer that runs nodes again takes along what has been typed for them. */
export function withNotes(
  offer: Offer,
  typed: Required<Pick<Retry, "node" | "note" | "model">>[],
): Offer & { carried: string[] } {
  const { request, failed = [] } = offer;
  const plain: Retry[] =
    request.kind === "retry" ? request.retries : failed.map((node) => ({ node }));
  const taken = typed.filter(
    ({ node, note, model }) => (note + model).trim() && plain.some((retry) => retry.node === node),
  );
  if (taken.length === 0) return { ...offer, carried: [] };
  const retries = plain.map((retry) => {
    const { note = "", model = "" } = taken.find(({ node }) => node === retry.node) ?? {};
    const notes = [retry.note, note.trim()].filter(Boolean).join("\n\n");
    return { ...retry, note: notes || undefined, model: model.trim() || retry.model };
  });
  return {
    ...offer,
    label: `${offer.label}, with your ${taken.length > 1 ? "notes" : "note"}`,
    request: request.kind === "retry" ? { ...request, retries } : { kind: "retry", retries },
    carried: taken.map(({ node }) => node),
  };
}
