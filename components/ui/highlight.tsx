import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { common, createLowlight } from "lowlight";
import type { ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";

const lowlight = createLowlight(common);

/** Beyond this, highlighting would hold up the page. */
const MAX_CHARACTERS = 50_000;

/** `language` is a name, an extension or a file's path. Any other leaves the text plain. */
export function highlight(text: string, language = ""): ReactNode {
  const name = language
    .split(/[./]/)
    .at(-1)
    ?.match(/^[\w+#-]+/)?.[0]
    .toLowerCase();
  if (!name || !lowlight.registered(name) || text.length > MAX_CHARACTERS) return text;
  return toJsxRuntime(lowlight.highlight(name, text), { Fragment, jsx, jsxs });
}
