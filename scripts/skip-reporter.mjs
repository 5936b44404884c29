// A Vitest reporter that writes down why tests were skipped, for the end of `npm test`.
import { writeFileSync } from "node:fs";
import path from "node:path";

export default class SkipReporter {
  onTestRunEnd(modules) {
    const counts = new Map();
    for (const module of modules) {
      for (const test of module.children.allTests("skipped")) {
        const file = path.relative(process.cwd(), module.moduleId);
        const reason = test.result().note ?? `Not for this machine, in ${file}.`;
        counts.set(reason, (counts.get(reason) ?? 0) + 1);
      }
    }
    const lines = [...counts].map(([reason, count]) => `${count} skipped: ${reason}\n`);
    writeFileSync("test-results/skipped.txt", lines.join(""));
  }
}
