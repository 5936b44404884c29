import { expect } from "vitest";

/** What a person would do next. An approval names the hash that the older release showed. */
const WAY_ON = {
  "awaiting-approval": ({ hash }) => ["approve", "--hash", hash],
  "awaiting-continue": () => ["continue"],
  "over-budget": () => ["amend", "--max-usd", "10"],
  blocked: ({ nodes }) => {
    const stray = nodes.find(({ outside }) => outside.length > 0);
    return stray ? ["grant", stray.id, ...stray.outside] : ["resume"];
  },
  stopped: () => ["resume"],
  running: () => ["resume"],
  interrupted: () => ["resume"],
  ended: () => ["land"],
  done: () => ["land"],
};

/** Takes a stored run to its landing, by way of no approval that it did not already await. */
export async function finishRun(project, stored) {
  let status = stored;
  const taken = [];
  while (status.state !== "landed" && status.state !== "rejected") {
    const [decision, ...args] = WAY_ON[status.state](status);
    expect(taken.push(decision), `${taken}: ${status.reason}`).toBeLessThan(8);
    status = await project.json(decision, stored.run, ...args);
    expect(status.error).toBeUndefined();
  }

  const raised = stored.state === "over-budget";
  const approvals = raised || stored.state === "awaiting-approval" ? ["approve"] : [];
  expect(taken.filter((decision) => decision === "approve")).toEqual(approvals);
  if (!raised) expect(status.hash).toBe(stored.hash);
  expect(status.usd ?? 0).toBeGreaterThanOrEqual(stored.usd ?? 0);
  return status;
}
