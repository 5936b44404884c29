import assert from "node:assert/strict";
import { duration, median, repeat, type Figure } from "./measure";
import { loadTime, withDashboard } from "./pages";
import { repositoryOf, upTo } from "./sample";
import { scale } from "./scaling";

const USUAL_TASKS = 60;
const LISTS = 600;
const LOADS = 9;

/** As spec-kit writes one: phases of ten tasks, half of them parallel, and the first `done` ticked. */
function listOf(tasks: number, done = 0): string {
  const lines = upTo(tasks).map((n) => {
    const heading = n % 10 === 1 ? `\n## Phase ${(n + 9) / 10}: Part\n\n` : "";
    const marks = `[${n <= done ? "x" : " "}] T${n} ${n % 10 < 5 ? "[P] " : ""}`;
    return `${heading}- ${marks}Write the part, with its errors handled, in src/parts/${n}.ts\n`;
  });
  return `# Tasks: Sample\n${lines.join("")}`;
}

export async function benchTaskLists(): Promise<Figure[]> {
  const scaling = await scale({
    name: "tasks of a list, dry run",
    size: USUAL_TASKS,
    async prepare(size) {
      const project = repositoryOf(1);
      project.commit({ "specs/a/tasks.md": listOf(size) });
      const flags = ["--dry-run", "--command", "true", "--max-waves", String(size)];
      const command = async (): Promise<void> =>
        assert.equal((await project.json("run", "specs/a/tasks.md", ...flags)).obstacle, null);
      return { project, command };
    },
  });

  const project = repositoryOf(10);
  const lists = upTo(LISTS).map((n) => [`specs/${n}/tasks.md`, listOf(USUAL_TASKS, n % 61)]);
  project.commit({ ...Object.fromEntries(lists), "wavegate.config.json": '{"command":"true"}' });
  return withDashboard(project, async (page, origin) => {
    const home = median(await repeat(LOADS, () => loadTime(page, origin)));
    assert.match(await page.locator("main").innerText(), new RegExp(`Plans in repo\\s+${LISTS}`));
    return [
      scaling,
      { name: `home with ${LISTS} lists, warm`, value: duration(home), met: home < 300 },
    ];
  });
}
