import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { headline } from "@/lib/plan/headline";
import { Markdown } from "./markdown";

const drawn = (text) => renderToStaticMarkup(createElement(Markdown, null, text));

test.each(["pkg/__init__.py", "__init__.py", "__main__", "src/**/*.ts and lib/**/*.ts"])(
  "keeps the marks in %s",
  (name) => {
    expect(drawn(`Edit ${name} now`)).toContain(`Edit ${name} now`);
    expect(headline({ id: "a", task: `**Edit** ${name} now` })).toBe(`Edit ${name} now`);
  },
);

test("still draws emphasis", () => {
  expect(drawn("**one** and _two_.")).toContain("<strong>one</strong> and <em>two</em>.");
});
