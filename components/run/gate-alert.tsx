"use client";

import { Bell } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { Button } from "../ui/button";
import { useHydrated } from "../ui/use-hydrated";

interface GateAlertProps {
  run: string;
  title: string;
  news: string;
  atGate: boolean;
}

function permission(): NotificationPermission {
  return "Notification" in window ? Notification.permission : "denied";
}

/** One notification for each gate that opens while the page is open, and the way to allow them. */
export function GateAlert({ run, title, news, atGate }: GateAlertProps): ReactNode {
  const hydrated = useHydrated();
  const [asked, setAsked] = useState(false);
  const told = useRef(news);

  useEffect(() => {
    if (told.current === news) return;
    told.current = news;
    if (!atGate || permission() !== "granted") return;
    // The tag makes one notification out of those from several tabs.
    const notification = new Notification(news, { body: title, tag: `${run} ${news}` });
    notification.onclick = () => window.focus();
  }, [run, title, news, atGate]);

  if (!hydrated || asked || permission() !== "default") return null;
  return (
    <Button
      variant="ghost"
      size="sm"
      className="-mr-2.5 max-sm:hidden"
      onClick={() => Notification.requestPermission().then(() => setAsked(true))}
    >
      <Bell aria-hidden />
      Notify me at gates
    </Button>
  );
}
