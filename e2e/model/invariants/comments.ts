// What becomes of a comment. Each has a text of its own, by which it is followed.
import assert from "node:assert/strict";
import { nodeRun } from "../../../lib/run/run";
import { rule } from "./rule";

export const COMMENTS = [
  rule("a comment stays until it reaches its worker", /^(comment|nodes|run)\./, (seen) => {
    const { event, memory, run } = seen;
    memory.comments ??= [];
    if (event.type === "comment.saved") memory.comments.push({ ...event.comment });
    for (const comment of memory.comments) {
      if (event.type === "run.rewound") comment.rewound ||= nodeRun(run, comment.node).rewound;
      const told = (event.retries ?? []).filter(({ note }) => note?.includes(comment.text));
      for (const { node } of told) {
        assert.equal(node.split(":")[0], comment.node);
        assert.ok(!comment.rewound && !comment.sent, `${comment.text} is sent on other work`);
      }
      comment.sent ||= told.length > 0;
      const isKept = run.comments.some(({ text }) => text === comment.text);
      assert.equal(isKept, !comment.sent, comment.text);
    }
  }),
];
