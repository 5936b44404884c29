"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/shell/notice";

export default function ErrorPage(): ReactNode {
  return (
    <Notice title="This page could not be drawn">
      Runs go on regardless. The terminal that serves the dashboard says what went wrong; reload to
      try again.
    </Notice>
  );
}
