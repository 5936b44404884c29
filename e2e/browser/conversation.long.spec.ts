import { expect } from "@playwright/test";
import {
  button,
  expectAccessible,
  expectState,
  node,
  recordNotifications,
  test,
} from "./dashboard";

const ask = (text) => `echo '${JSON.stringify({ type: "question", text })}'`;
const inbox = (lines) =>
  `until [ "$(wc -l <"$WAVEGATE_INBOX")" -ge ${lines} ]; do sleep 0.05; done`;

test("a question notifies and is answered in place, and a refused message is kept", async ({
  page,
  project,
  dashboard,
}) => {
  await recordNotifications(page);
  const command = [
    '[ "$WAVEGATE_ATTEMPT" = 2 ] && { cat >api.txt; exit; }',
    ask("Should an expired token give 401, or <b>403</b>?"),
    inbox(1),
    ask("May I add the test file api.test.txt?"),
    inbox(2),
    "echo test >api.test.txt",
    ask("Anything else?"),
    "sleep 600",
  ].join("; ");
  const run = await project.propose(
    project.plan({ api: ["api.txt"] }),
    command,
    "--ask-minutes",
    "5",
  );
  await dashboard.open();
  await expect(page.getByText("Awaiting approval")).toBeVisible();
  await project.cli("approve", run);

  const question = page.getByRole("group", { name: "Question from api" });
  await expect(question).toContainText("or <b>403</b>?");
  await expect(question).toContainText(/It waits [45]m more/);
  await expect(page).toHaveTitle("(1) Wavegate");
  expect(await page.evaluate(() => window.notified)).toEqual(["api has a question"]);
  await question.getByRole("textbox").fill("401, as the other routes do.");
  await button(page, "Answer").click();
  await expect(button(page, "Grant api.test.txt")).toBeVisible();

  await question.getByRole("link").click();
  const details = page.getByRole("complementary");
  await expect(node(page, "api")).toContainText("Needs you");
  await expect(details).toContainText(/Your answerDelivered401/);
  await expectAccessible(page);
  await button(page, "Grant api.test.txt").click();
  await expect(question).toContainText("Anything else?");

  await details.getByRole("textbox").fill("Log the refusal too.");
  await details.getByRole("button", { name: "Stop this node" }).click();
  await expectState(page, "blocked");
  await expect(node(page, "api")).toContainText("Stopped");
  await details.getByRole("textbox").press("Control+Enter");
  await expect(page.getByRole("alert").filter({ hasText: "api is not running" })).toBeVisible();
  await page.reload();
  await details.getByRole("tab", { name: "Conversation" }).click();
  await expect(details.getByRole("textbox")).toHaveValue("Log the refusal too.");
  await button(page, "Retry with this note").click();
  await expectState(page, "done");
  await expect(details).toContainText("Dealt with by attempt 2Log the refusal too.");
  await expect(details.getByRole("textbox")).toHaveValue("");
});
