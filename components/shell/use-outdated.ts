import { useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";

const POLL_MS = 1_000;
const HIDDEN_POLL_MS = 10_000;

/**
 * Whether the stamp at `url` has moved on from the one that the page was drawn from. With
 * `follow`, the page is drawn again instead.
 */
export function useOutdated(url: string, stamp: string, { follow }: { follow: boolean }): boolean {
  const router = useRouter();
  const [outdated, setOutdated] = useState<string | null>(null);
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    // A second refresh holds back the first, so a page that draws slowly would never be shown.
    if (refreshing) return;
    let timer: ReturnType<typeof setTimeout>;
    let active = true;
    const poll = async (): Promise<void> => {
      const latest = await fetch(url)
        .then((response) => (response.ok ? response.text() : stamp))
        .catch(() => stamp);
      if (!active) return;
      if (latest !== stamp && follow) startRefresh(() => router.refresh());
      else if (latest !== stamp) return setOutdated(stamp);
      timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
    };
    timer = setTimeout(poll, POLL_MS);
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [url, stamp, follow, refreshing, router]);

  return outdated === stamp;
}
