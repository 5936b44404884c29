"use client";

import dynamic from "next/dynamic";

/** Markdown is much of a page's code, and the graph seldom has a question to show. */
export const LazyQuestions = dynamic(() =>
  import("./gate-questions").then((module) => module.GateQuestions),
);
