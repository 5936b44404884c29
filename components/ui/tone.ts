import type { Tone } from "@/lib/view/states";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent",
  info: "text-info",
  ok: "text-ok",
  warn: "text-warn",
  danger: "text-danger",
};

export const TONE_SOFT: Record<Tone, string> = {
  neutral: "bg-sunken",
  accent: "bg-accent-soft",
  info: "bg-info-soft",
  ok: "bg-ok-soft",
  warn: "bg-warn-soft",
  danger: "bg-danger-soft",
};

export const TONE_BORDER: Record<Tone, string> = {
  neutral: "border-line",
  accent: "border-accent/30",
  info: "border-info/30",
  ok: "border-ok/30",
  warn: "border-warn/30",
  danger: "border-danger/30",
};
