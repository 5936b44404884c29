import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Project, WRITE_OWNED } from "../support/project";

const BUILD = process.env.WAVEGATE_NEXT_DIR || ".next";
const PLAN_TEXT = "a-confidential-task";
const OUTSIDE = "a-file-outside-the-run";

/** Found on disk, so that a new route is covered without anybody remembering to add it. */
const ROUTES = readdirSync("app", { recursive: true })
  .filter((file) => /(^|\/)(page\.tsx|route\.ts)$/.test(file))
  .map((file) => `/${file}`.replace(/\/[^/]+$/, "") || "/");

let project, address, run;

beforeAll(async () => {
  project = new Project();
  project.write({ "../shared/outside.json": JSON.stringify({ sprint_name: OUTSIDE, tasks: [] }) });
  const plan = project.plan({ a: { files: ["a", "link"], task: PLAN_TEXT }, b: ["a"] });
  const worker = `echo a > a; ln -sf "$SHARED/outside.json" link; [ $WAVEGATE_NODE = a ] || ${WRITE_OWNED}`;
  ({ run } = await project.start(plan, worker, "--check", "echo checked"));
  address = new URL(await project.serve());
});
afterAll(() => project.remove());

const token = () => address.searchParams.get("token");
const signedIn = () => ({ cookie: `wavegate-${address.port}=${token()}` });

/** Not `fetch`, which would tidy the path and refuse to set Host. A stream gives its first chunk. */
function ask(path, headers = {}, { method = "GET", body = "" } = {}) {
  return new Promise((resolve, reject) => {
    const target = { host: "127.0.0.1", port: address.port, path, method, headers, agent: false };
    request(target, async (response) => {
      const answer = (body) => ({ status: response.statusCode, headers: response.headers, body });
      if (response.headers["content-type"] !== "text/event-stream")
        return resolve(answer(await text(response)));
      response.once("data", (chunk) => resolve(answer(String(chunk)), response.destroy()));
    })
      .on("error", reject)
      .end(body);
  });
}

function intruders() {
  return {
    "no token": [{}, 401],
    "a wrong token": [{ cookie: `wavegate-${address.port}=${"0".repeat(48)}` }, 401],
    "a foreign Host": [{ ...signedIn(), host: `rebound.example:${address.port}` }, 403],
    "a foreign Origin": [{ ...signedIn(), origin: "https://other.example" }, 403],
    "another port's Origin": [{ ...signedIn(), origin: "http://127.0.0.1:1" }, 403],
  };
}

test("it listens on loopback alone", () => {
  const port = Number(address.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, "g"),
  );
  expect(listening).toEqual(["0100007F"]);
});

test.each([...ROUTES, "/icon.svg"])("%s answers only its owner", async (route) => {
  const path = route.replace("[id]", run);
  for (const [who, [headers, status]] of Object.entries(intruders())) {
    const answer = await ask(path, headers);
    expect(answer.status, who).toBe(status);
    expect(answer.body, who).not.toContain(PLAN_TEXT);
  }
  const own = await ask(path, signedIn());
  expect([200, 307, 404, 405]).toContain(own.status);
  expect(own.headers["content-security-policy"]).toMatch(/script-src 'self' 'nonce-[^ ;]+';/);
});

test("no server action runs for anybody else", async () => {
  const manifest = JSON.parse(readFileSync(`${BUILD}/server/server-reference-manifest.json`));
  const actions = Object.keys(manifest.node);
  const before = await project.json("status", run);
  const post = (action, headers) =>
    ask(
      `/runs/${run}`,
      { "next-action": action, "content-type": "text/plain", ...headers },
      { method: "POST", body: JSON.stringify([run, { kind: "continue" }]) },
    );

  expect(actions.length).toBeGreaterThan(3);
  for (const action of actions) {
    for (const [who, [headers, status]] of Object.entries(intruders())) {
      expect((await post(action, headers)).status, who).toBe(status);
    }
    expect((await post(action, signedIn())).status, "no Origin").toBe(403);
  }
  expect(await project.json("status", run)).toEqual(before);
});

test("no parameter or symlink reads outside a run", async () => {
  const outside = `${project.shared}/outside.json`;
  symlinkSync(outside, `${project.dir}/linked.json`);
  const { base, head } = await project.json("status", run);
  const query = (values) => `?${new URLSearchParams(values)}`;
  const patch = (values) =>
    `/api/runs/${run}/patch${query({ repo: ".", from: base, to: head, oldPath: "link", path: "link", ...values })}`;

  const paths = [
    ...[outside, "../shared/outside.json", "token", "linked.json"].flatMap((name) => [
      `/plan${query({ repo: project.dir, file: name })}`,
      `/api/runs/${run}/log${query({ name })}`,
      `/api/runs/${run}/transcript${query({ node: name, attempt: 1 })}`,
      `/api/runs/${encodeURIComponent(name)}/export`,
      `/_next/static/../../../../../../../${name}`,
      patch({ path: name, oldPath: name }),
    ]),
    `/plan${query({ repo: project.shared, file: "outside.json" })}`,
    patch({ from: `--output=${project.shared}/written` }),
    patch({}),
  ];
  for (const path of paths) {
    const { status, body } = await ask(path, signedIn());
    expect(status, path).toBeLessThan(500);
    expect(body.includes(OUTSIDE) || body.includes(token()), path).toBe(false);
  }
  expect(readdirSync(project.shared)).toEqual(["outside.json"]);
  expect((await ask(patch({}), signedIn())).body).toContain(outside);
});

test("a restarted dashboard knows the same tabs, and the run went on without it", async () => {
  const [server] = project.servers;
  server.kill("SIGKILL");
  await server;
  expect(await project.json("continue", run)).toMatchObject({ state: "done" });

  await project.serve("open", address.port);
  expect((await ask(`/api/runs/${run}/events`, signedIn())).body).toContain('"state":"done"');
});
