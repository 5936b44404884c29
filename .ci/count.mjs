// Adds up the test reports. Here a skipped test fails, and so does a step that failed without one.
// Failures are named again at the end, which is often all that is kept of a long log.
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { stripVTControlCharacters } from "node:util";

const LINES_PER_FAILURE = 12;

function vitestResults({ name, status, message, assertionResults }) {
  const file = relative(".", name);
  const results = assertionResults.map((test) => ({
    name: `${file}: ${test.fullName}`,
    passed: test.status === "passed",
    cause: test.failureMessages?.[0] ?? test.status,
  }));
  const failedOutsideTests = status === "failed" && message;
  return failedOutsideTests ? [{ name: file, passed: false, cause: message }, ...results] : results;
}

function playwrightResults({ specs = [], suites = [] }) {
  const own = specs.flatMap(({ file, title, tests }) =>
    tests.map(({ status, results }) => ({
      name: `${file}: ${title}`,
      passed: status === "expected",
      cause: results[0]?.error?.message ?? status,
    })),
  );
  return [...own, ...suites.flatMap(playwrightResults)];
}

function resultsOf(name) {
  const file = `test-results/reports/${name}.json`;
  if (!existsSync(file)) return [{ name: file, passed: false, cause: "No report was written." }];
  const report = JSON.parse(readFileSync(file, "utf8"));
  return report.suites ? playwrightResults(report) : report.testResults.flatMap(vitestResults);
}

const results = ["unit", "browser", "long-unit", "long-browser", "data"].flatMap(resultsOf);
const failures = results.filter(({ passed }) => !passed);
for (const { name, cause } of failures) {
  const lines = stripVTControlCharacters(cause).split("\n").slice(0, LINES_PER_FAILURE);
  console.log([`FAILED: ${name}`, ...lines].join("\n  "));
}
const failed = Math.max(failures.length, Number(process.argv[2]));
console.log(`${results.length - failures.length} passed, ${failed} failed`);
process.exit(failed > 0 ? 1 : 0);
