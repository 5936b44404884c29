import { useStored } from "../diff/use-stored";

export interface Unsent {
  note: string;
  /** For a retry. */
  model: string;
  /** It was typed under the worker's changes at a gate, rather than under a surprise. */
  quiet: boolean;
}

/** What a person is writing to a node. Every box for that node shows it, so none hides it. */
export function useUnsentNote(
  run: string,
  node: string,
): [Unsent | undefined, (typed?: Unsent) => void] {
  return useStored<Unsent | undefined>(`note:${run}:${node}`, undefined);
}

/** The text alone. It outlives its box, which goes when the node moves on. */
export function useUnsent(run: string, node: string): [string, (text: string) => void] {
  const [typed, setTyped] = useUnsentNote(run, node);
  return [
    typed?.note ?? "",
    (note) => setTyped(note ? { model: "", quiet: false, ...typed, note } : undefined),
  ];
}
