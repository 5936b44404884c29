import type { ReactNode } from "react";
import { Notice } from "@/components/shell/notice";

export default function NotFound(): ReactNode {
  return <Notice title="There is nothing at this address">No run or page has this name.</Notice>;
}
