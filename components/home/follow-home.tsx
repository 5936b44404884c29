"use client";

import { stampUrl } from "@/lib/view/urls";
import { useOutdated } from "../shell/use-outdated";

export function FollowHome({ stamp }: { stamp: string }): null {
  useOutdated(stampUrl(), stamp, { follow: true });
  return null;
}
