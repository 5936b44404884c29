import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActionsProvider } from "@/components/shell/actions";
import { Logo } from "@/components/shell/logo";
import { PageGuards } from "@/components/shell/page-guards";
import { Link } from "@/components/ui/link";
import * as actions from "./actions";
import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";

// Every page shows the store as it is now, and carries the nonce of its own response.
export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "Wavegate", template: "%s · Wavegate" },
  icons: "/icon.svg",
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body className="flex min-h-dvh flex-col">
        <header className="border-b bg-surface">
          <div className="page flex h-11 items-center gap-4">
            <Link href="/" className="rounded-md">
              <Logo />
            </Link>
            <a href="#content" className="link sr-only focus:not-sr-only">
              Skip to content
            </a>
          </div>
        </header>
        <main id="content" className="flex flex-1 flex-col">
          <ActionsProvider value={{ ...actions }}>
            <PageGuards>{children}</PageGuards>
          </ActionsProvider>
        </main>
      </body>
    </html>
  );
}
