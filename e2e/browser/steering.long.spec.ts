import { expect } from "@playwright/test";
import {
  design,
  humanGate,
  lines,
  row,
  shared,
  shellStep,
  wave,
  worker,
  writer,
} from "../designs/design";
import { button, expectAccessible, expectState, test } from "./dashboard";
import { expectHistory, group } from "./gate";

test("a gate's question stands beside each button, and its answer is in the next brief", async ({
  page,
  project,
  dashboard,
}) => {
  const [preflight, ...rest] = wave(row("build", { inputs: ["backup"] }));
  const when = { node: "tone", field: "answer", equals: "formal" };
  const file = design(project, [
    humanGate("backup", [], { goal: "Have you backed up the database?" }),
    { ...preflight, depends_on: ["backup"] },
    ...rest,
    humanGate("tone", ["merge"], { goal: "Which tone should the release notes take?" }),
    writer("notes", ["tone"], "fixer", { inputs: ["tone"], when }),
    humanGate("told", ["notes"], { goal: "Has support been told?" }),
  ]);
  await dashboard.open(`/runs/${await project.propose(file, worker())}`);

  await expect(group(page, "Question of backup")).toContainText("backed up the database?");
  await page.getByLabel("Answer to backup").fill("Yes, to the cold store.");
  await button(page, "Approve and start").click();
  await expectState(page, "awaiting-continue");
  expect(shared(project, "brief-builder:build")).toContain('"answer": "Yes, to the cold store."');

  // It is chosen on one tab, and goes with the button of another.
  await expect(page.getByRole("region", { name: "Status" })).toContainText("Which tone");
  await button(page, "formal runs notes").click();
  await page.getByRole("link", { name: "Open the review" }).click();
  const decision = page.getByRole("region", { name: "Decision" });
  await expect(decision).toContainText("Which tone");
  await expect(page.getByLabel("Answer to tone")).toHaveValue("formal");
  await expectAccessible(page);
  await button(page, "Continue").click();
  await expectState(page, "done");
  expect(shared(project, "brief-fixer:notes")).toMatch(/Which tone.*"answer": "formal"/s);
  await expect(decision).toContainText("Has support been told?");
  await expectHistory(page, "Answered backup: Yes, to the cold store.", "Answered tone: formal");
});

test("a step is read and sent back, and its first version never runs for real", async ({
  page,
  project,
  dashboard,
}) => {
  const version = (name) => `echo "${name} $1" >> "$SHARED/effects"\necho '{"word": "done"}'\n`;
  project.write({ "../shared/1": version("careless"), "../shared/2": version("careful") });
  const [preflight, ...rest] = wave(row("build"));
  const file = design(project, [
    humanGate("read", [], { goal: "Is the migration safe to run?" }),
    { ...preflight, depends_on: ["read"] },
    ...rest,
    shellStep("migrate"),
  ]);
  const author = worker({ "author:*": `cp "$SHARED/$WAVEGATE_ATTEMPT" "$file"` });
  await dashboard.open(`/runs/${await project.propose(file, author)}`);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    "before anyone reads it",
  );
  await button(page, "Approve and start").click();
  await page.getByRole("link", { name: "Open the review" }).click();

  const step = group(page, "Step migrate");
  await expect(step).toContainText("Code written by an agent");
  await expect(step).toContainText("careless");
  await button(page, "Send back…").click();
  await page.getByLabel("Note for the author of migrate").fill("Take a backup first.");
  await button(page, "Send migrate back").click();
  await expect(step).toContainText("careful");
  expect(shared(project, "brief-author:migrate")).toContain("Take a backup first.");
  expect(lines(project, "starts")).toEqual(["author:migrate", "author:migrate"]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("Wave 1 is ready");
  await button(page, "Continue").click();
  await expectState(page, "done");
  expect(lines(project, "effects")).toEqual(["careless sample", "careful sample", "careful real"]);
});
