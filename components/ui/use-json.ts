import { useEffect, useState } from "react";

export async function fetchJson<Value>(url: string, signal: AbortSignal): Promise<Value> {
  const response = await fetch(url, { signal }).catch(() => null);
  if (response?.ok) return (await response.json()) as Value;
  throw new Error(
    response?.status === 404 ? await response.text() : "The dashboard did not answer.",
  );
}

export interface Loaded<Value> {
  value?: Value;
  error?: string;
  retry(): void;
}

/** Fetches nothing while `url` is null. The last value stays until the next has arrived. */
export function useJson<Value>(url: string | null): Loaded<Value> {
  const [result, setResult] = useState<{ value?: Value; error?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (url === null) return;
    const leaving = new AbortController();
    fetchJson<Value>(url, leaving.signal).then(
      (value) => setResult({ value }),
      (error: Error) => leaving.signal.aborted || setResult({ error: error.message }),
    );
    return () => leaving.abort();
  }, [url, tries]);
  return { ...result, retry: () => setTries(tries + 1) };
}
