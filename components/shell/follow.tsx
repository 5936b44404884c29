"use client";

import { useOutdated } from "./use-outdated";

/** Draws the page again whenever the stamp at `url` moves on. */
export function Follow({ url, stamp }: { url: string; stamp: string }): null {
  useOutdated(url, stamp, { follow: true });
  return null;
}
