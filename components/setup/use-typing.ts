import { useEffect, useEffectEvent, useRef, useState } from "react";
import {
  fieldId,
  parseTyped,
  type SettingKey,
  type Setup,
  type Step,
  type Typed,
} from "@/lib/view/setup";

const PAUSE_MS = 350;
const RETRY_MS = 2_000;
/** By then the page has been drawn again from what the server kept. */
const REDRAWN_MS = 1_500;
const UNREACHABLE = "Not saved yet: the dashboard does not answer. Check that it is running.";

type Kept = { error: string } | { step?: Step | null };
export type Keep = (typed: Typed) => Promise<Kept>;

export interface Typing {
  /** What stands in the fields in place of the server's values. */
  typed: Typed;
  invalid: SettingKey[];
  saving: boolean;
  /** Why the last change is not kept. */
  error: string | null;
  type(change: Typed): void;
  /** Shows the server's values again. */
  clear(): void;
  /** Sends what is unsent, and says whether everything is kept. */
  flush(): Promise<{ error?: string }>;
  /** The same. `seen` names the version on screen, and comes back with those changes applied. */
  settle(seen: string): Promise<{ error: string } | { seen: string }>;
}

/** Sends each change to the server. Until it is there, it outlives a reload of this tab. */
export function useTyping(name: string, setup: Setup | null | undefined, keep?: Keep): Typing {
  const [typed, setTyped] = useState<Typed>({});
  const [sending, setSending] = useState(0);
  const [error, setError] = useState<string | null>(null);
  const unsent = useRef<Typed>({});
  const last = useRef<Promise<{ error?: string }>>(Promise.resolve({}));
  const steps = useRef<Step[]>([]);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const storage = `wavegate:unsent:${name}`;

  const remember = (next: Typed): void => {
    unsent.current = next;
    sessionStorage.setItem(storage, JSON.stringify(next));
  };
  const send = async (): Promise<{ error?: string }> => {
    const { invalid } = parseTyped(unsent.current);
    const batch = pick(unsent.current, (key) => !invalid.includes(key));
    if (!keep || Object.keys(batch).length === 0) return {};
    setSending((count) => count + 1);
    const result = await keep(batch).catch((): Kept => ({ error: UNREACHABLE }));
    setSending((count) => count - 1);
    setError("error" in result ? result.error : null);
    if ("error" in result) return result;
    if (result.step) steps.current.push(result.step);
    remember(pick(unsent.current, (key) => unsent.current[key] !== batch[key]));
    return {};
  };
  const flush = (): Promise<{ error?: string }> => {
    clearTimeout(timer.current);
    return (last.current = last.current.then(send));
  };
  const type = (change: Typed): void => {
    setTyped((before) => ({ ...before, ...change }));
    remember({ ...unsent.current, ...change });
    clearTimeout(timer.current);
    timer.current = setTimeout(flush, PAUSE_MS);
  };

  const clear = (): void => {
    remember({});
    setTyped({});
  };

  const restore = useEffectEvent(() => {
    const left = JSON.parse(sessionStorage.getItem(storage) ?? "{}") as Typed;
    if (keep && Object.keys(left).length > 0) type(left);
  });
  useEffect(() => {
    const soon = setTimeout(restore);
    return () => clearTimeout(soon);
  }, []);

  const retry = useEffectEvent(flush);
  useEffect(() => {
    if (error !== UNREACHABLE) return;
    const again = setInterval(retry, RETRY_MS);
    return () => clearInterval(again);
  }, [error]);

  useEffect(() => {
    if (sending > 0 || !setup) return;
    const stays = (key: SettingKey): boolean =>
      key in unsent.current || isBeingTyped(key, typed, setup);
    if ((Object.keys(typed) as SettingKey[]).every(stays)) return;
    const later = setTimeout(() => setTyped(pick(typed, stays)), REDRAWN_MS);
    return () => clearTimeout(later);
  }, [typed, setup, sending]);

  const settle: Typing["settle"] = async (shown) => {
    const { error } = await flush();
    if (error) return { error };
    return { seen: steps.current.reduce((at, { from, to }) => (at === from ? to : at), shown) };
  };
  return {
    typed,
    invalid: parseTyped(typed).invalid,
    saving: sending > 0,
    error,
    type,
    clear,
    flush,
    settle,
  };
}

function pick(typed: Typed, wanted: (key: SettingKey) => boolean): Typed {
  return Object.fromEntries(Object.entries(typed).filter(([key]) => wanted(key as SettingKey)));
}

/** "1." and a new line mean what the server has, but must not be tidied under the cursor. */
function isBeingTyped(key: SettingKey, typed: Typed, { fields }: Setup): boolean {
  if (document.activeElement?.id !== fieldId(key) || typed[key] === null) return false;
  const meaning = (text: Typed[SettingKey]): string => JSON.stringify(parseTyped({ [key]: text }));
  return typed[key] === "" || meaning(typed[key]) === meaning(fields[key]?.text);
}
