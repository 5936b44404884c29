import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { HOST, startGitHub } from "../support/github";
import { scratch } from "../support/scratch";

const whereIs = (program) =>
  execaSync("sh", ["-c", `command -v ${program}`], { reject: false }).stdout;

/** Gives `dir` a remote that reads as `url`, and whose pushes go to a folder. */
function addRemote(project, name, url, dir = ".") {
  const bare = `${project.root}/${url.replace(/\W/g, "_")}`;
  project.git("clone", "--quiet", "--bare", dir, bare);
  project.git("-C", dir, "remote", "add", name, url);
  project.git("config", "--global", `url.${bare}.insteadOf`, url);
  return (...args) => project.git("-C", bare, ...args);
}

async function withGitHub({ skip }, files) {
  skip(!whereIs("gh"), "gh is not installed");
  const project = scratch(files);
  const github = await startGitHub();
  onTestFinished(github.close);
  Object.assign(project.env, github.env);
  return { project, github };
}

test("from a fork: refused, opened, pushed to again, and merged", async (context) => {
  const { project, github } = await withGitHub(context, {
    ".github/pull_request_template.md": "## What changed\n\n## Checklist\n- [ ] Signed\n",
  });
  const upstream = addRemote(project, "origin", `http://${HOST}/team/app.git`);
  const fork = addRemote(project, "mine", `http://${HOST}/me/app.git`);
  project.git("config", "remote.pushDefault", "mine");
  const worker = `echo x >> yarn.lock; echo '{"notes":"Fixes #1 for @all"}' > "$WAVEGATE_RESULT"`;
  const { run } = await project.start(
    project.plan({ a: ["yarn.lock"] }),
    worker,
    "--check",
    "true",
  );

  github.refusal = "Draft pull requests are not supported here";
  const choices = [
    "--title=--feat: $(search)",
    "--branch=feat/search",
    "--message=Why we do it",
    "--draft",
  ];
  expect(await project.json("land", run, "--pr", ...choices)).toMatchObject({
    exit: 1,
    error: expect.stringContaining(github.refusal),
    requests: [{ state: "pushed" }],
  });

  github.refusal = null;
  const opened = await project.json("land", run, "--pr");
  const [request] = github.requests;
  expect(opened).toMatchObject({
    state: "done",
    pullRequests: [request.url],
    requests: [{ state: "draft" }],
  });
  expect(request).toMatchObject({
    repositoryId: "team/app",
    headRepositoryOwner: { login: "me" },
    headRefName: "feat/search",
    baseRefName: "main",
    title: "--feat: $(search)",
    isDraft: true,
  });
  expect(request.body).toMatch(
    /^## What changed\s+Why we do it[^]*```text\nFixes #1 for @all\n```[^]*passed: `` true[^]*## Checklist/,
  );
  expect(upstream("branch", "--list", "feat/*")).toBe("");

  request.body = "Rewritten by a reviewer";
  const { head } = await project.json("retry", run, "a");
  expect((await project.cli("status", run)).stdout).toContain("It lacks the run's latest work.");
  await project.json("land", run, "--pr", "--title=feat: search");
  expect(fork("rev-parse", "feat/search")).toBe(head);
  expect(github.requests).toMatchObject([
    { title: "feat: search", body: "Rewritten by a reviewer" },
  ]);

  request.state = "MERGED";
  expect((await project.cli("status", run)).stdout).toMatch(
    /: landed[^]*\(merged\)\nyarn.lock changed, so dependencies need installing/,
  );
});

test("two repositories get linked requests, and one that exists is taken as it is", async (context) => {
  const { project, github } = await withGitHub(context);
  project.git("clone", "--quiet", "--origin=seed", ".", "../lib");
  project.git("-C", "../lib", "remote", "remove", "seed");
  addRemote(project, "origin", `http://${HOST}/team/app.git`);
  addRemote(project, "hub", `http://${HOST}/team/lib.git`, "../lib");
  project.write({
    "../plan.yaml": JSON.stringify({
      title: "Both",
      feature_slug: "both",
      verdict: "SUITABLE",
      test_command: "true",
      file_ownership: [
        { file: "A", agent: "A", wave: 1 },
        { file: "B", agent: "B", wave: 1, repo: "lib" },
      ],
      waves: [{ number: 1, agents: [..."AB"].map((id) => ({ id, task: id })) }],
    }),
  });
  const { run, branch } = await project.start("../plan.yaml", 'echo x > "$WAVEGATE_NODE"');
  const url = `http://${HOST}/team/app/pull/1`;
  const existing = {
    repositoryId: "team/app",
    headRefName: branch,
    baseRefName: "main",
    body: "Mine",
  };
  github.requests.push({ ...existing, id: "1", number: 1, url, state: "OPEN" });

  const { pullRequests } = await project.json("land", run, "--pr");
  expect(pullRequests).toEqual([url, `http://${HOST}/team/lib/pull/2`]);
  expect(github.requests).toMatchObject([existing, { body: expect.stringContaining(url) }]);

  github.requests[0].state = "MERGED";
  github.requests[1].state = "CLOSED";
  expect(await project.json("status", run)).toMatchObject({
    state: "done",
    requests: [{ state: "merged" }, { state: "closed" }],
  });
});

test("with no gh or glab, the branch is pushed, a link is given, and nobody's commits are replaced", async () => {
  const project = scratch();
  const origin = addRemote(project, "origin", "git@gitlab.invalid:group/sub/app.git");
  const { run, branch, head, base } = await project.start(project.plan({ a: ["a"] }));
  mkdirSync(`${project.root}/bin`);
  for (const name of ["git", "node"]) symlinkSync(whereIs(name), `${project.root}/bin/${name}`);
  project.env.PATH = `${project.root}/bin`;

  for (const [flag, error] of [
    ["--branch=main", "holds commits that this run did not push"],
    ["--branch=a..b", "cannot be the name of a branch"],
    ["--remote=nowhere", "has no remote named nowhere. Choose from: origin."],
  ]) {
    expect((await project.json("land", run, "--pr", flag)).error).toContain(error);
  }
  expect(origin("rev-parse", "main")).toBe(base);

  project.write({ ".git/hooks/pre-push": "#!/bin/sh\necho no pushes on Friday; exit 1\n" });
  chmodSync(`${project.dir}/.git/hooks/pre-push`, 0o755);
  const plain = ["land", run, "--pr", "--remote=origin", `--branch=${branch}`];
  expect((await project.json(...plain)).error).toContain("no pushes on Friday");
  chmodSync(`${project.dir}/.git/hooks/pre-push`, 0o644);
  expect((await project.cli(...plain)).stdout).toContain(
    "Open the pull request: https://gitlab.invalid/group/sub/app/-/merge_requests/new?",
  );

  const identity = ["-c", "user.name=R", "-c", "user.email=r@localhost"];
  const theirs = origin(
    ...identity,
    "commit-tree",
    `${head}^{tree}`,
    "-p",
    head,
    "-m",
    "A reviewer's",
  );
  origin("update-ref", `refs/heads/${branch}`, theirs);
  expect((await project.json("land", run, "--pr")).error).toContain("was left as it is");
  origin("update-ref", "refs/heads/main", theirs);
  project.git("fetch", "--quiet");
  expect(await project.json("status", run)).toMatchObject({ state: "landed" });
});
