import { useStored } from "@/components/ui/use-stored";

export interface Unsent {
  note: string;
  /** For a retry. */
  model: string;
  /** It was typed under the worker's changes at a gate, rather than under a surprise. */
  quiet: boolean;
}

const NONE: (Unsent & { node: string })[] = [];

/** What a person is writing to each node. Every box for that node shows it, so none hides it. */
export function useUnsentNotes(run: string): ReturnType<typeof useStored<typeof NONE>> {
  return useStored(`notes:${run}`, NONE);
}

export function useUnsentNote(
  run: string,
  node: string,
): [Unsent | undefined, (typed?: Unsent) => void] {
  const [notes, setNotes] = useUnsentNotes(run);
  return [
    notes.find((one) => one.node === node),
    (typed) =>
      setNotes((all) => [
        ...all.filter((one) => one.node !== node),
        ...(typed ? [{ ...typed, node }] : []),
      ]),
  ];
}

/** The text alone. It outlives its box, which goes when the node moves on. */
export function useUnsent(run: string, node: string): [string, (text: string) => void] {
  const [typed, setTyped] = useUnsentNote(run, node);
  return [
    typed?.note ?? "",
    (note) => setTyped(note ? { model: "", quiet: false, ...typed, note } : undefined),
  ];
}
