// Adds up the test reports. Here a skipped test fails, and so does a step that failed without one.
import { existsSync, readFileSync } from "node:fs";

function count(name) {
  const file = `test-results/reports/${name}.json`;
  if (!existsSync(file)) return { passed: 0, failed: 1 };
  const { stats, numPassedTests, numTotalTests } = JSON.parse(readFileSync(file, "utf8"));
  return stats
    ? { passed: stats.expected, failed: stats.unexpected + stats.flaky + stats.skipped }
    : { passed: numPassedTests, failed: numTotalTests - numPassedTests };
}

const counts = ["unit", "browser", "data"].map(count);
const total = (key) => counts.reduce((sum, counted) => sum + counted[key], 0);
const failed = Math.max(total("failed"), Number(process.argv[2]));
console.log(`${total("passed")} passed, ${failed} failed`);
process.exit(failed > 0 ? 1 : 0);
