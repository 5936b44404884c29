import clsx from "clsx";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Code } from "./code";
import { keepPaths } from "./keep-paths";

/** A plan's headings would scramble the page's outline, so they only look like headings. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p data-heading>{children}</p>;
}

const COMPONENTS: Components = {
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
  // Loading an image would tell its host that the plan was opened.
  img: ({ alt, src }) => <span className="text-faint">[image: {alt || String(src ?? "")}]</span>,
  a: ({ href, children }) =>
    href && /^https?:\/\//i.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer noopener" className="link">
        {children}
      </a>
    ) : (
      <span>{children}</span>
    ),
  input: ({ checked }) => <span className="font-mono">{checked ? "[x]" : "[ ]"}</span>,
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
  pre: ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    return (
      <Code language={/language-(\S+)/.exec(String(code.properties.className))?.[1]}>{text}</Code>
    );
  },
};

/** For text that others wrote: HTML is shown as text, and nothing is fetched. */
export function Markdown({
  children,
  className,
}: {
  children: string;
  className?: string;
}): ReactNode {
  return (
    <div className={clsx("prose min-w-0", className)}>
      <ReactMarkdown remarkPlugins={[remarkGfm, keepPaths]} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
