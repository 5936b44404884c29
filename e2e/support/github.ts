import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const HOST = "github.localhost";

/**
 * Stands in for the part of GitHub's API that `gh pr` and `gh issue view` use. gh speaks plain HTTP to this host name,
 * and reaches it as its proxy, so a request for any other host ends here too.
 */
export async function startGitHub() {
  const github = { requests: [], issues: {}, refusal: null, env: {}, close: () => server.close() };
  const repository = ({ owner, name, repo = name }) => `${owner}/${repo}`;

  const answers = {
    RepositoryInfo: ({ owner, name }) => ({
      repository: {
        id: `${owner}/${name}`,
        name,
        owner: { login: owner },
        viewerPermission: "WRITE",
        defaultBranchRef: { name: "main" },
      },
    }),
    PullRequestForBranch: (asked) => ({
      repository: {
        defaultBranchRef: { name: "main" },
        pullRequests: {
          nodes: github.requests.filter(
            ({ repositoryId, headRefName, state }) =>
              repositoryId === repository(asked) &&
              headRefName === asked.headRefName &&
              state === "OPEN",
          ),
        },
      },
    }),
    PullRequestByNumber: ({ pr_number }) => ({
      repository: { pullRequest: github.requests[pr_number - 1] },
    }),
    IssueByNumber({ number, ...asked }) {
      if (!github.issues[number])
        throw new Error(`Could not resolve to an issue numbered ${number}.`);
      const url = `http://${HOST}/${repository(asked)}/issues/${number}`;
      const issue = { __typename: "Issue", number, url, ...github.issues[number] };
      return { repository: { hasIssuesEnabled: true, issue } };
    },
    PullRequestProjectItems: () => ({
      repository: { pullRequest: { projectItems: { nodes: [] } } },
    }),
    PullRequestCreate({ input }) {
      if (github.refusal) throw new Error(github.refusal);
      const number = github.requests.length + 1;
      const [branch, fork] = input.headRefName.split(":").toReversed();
      const { draft, ...rest } = input;
      github.requests.push({
        ...rest,
        id: String(number),
        number,
        url: `http://${HOST}/${input.repositoryId}/pull/${number}`,
        state: "OPEN",
        isDraft: draft ?? false,
        headRefName: branch,
        isCrossRepository: fork !== undefined,
        headRepositoryOwner: { login: fork ?? input.repositoryId.split("/")[0] },
      });
      return {
        createPullRequest: { pullRequest: { id: String(number), url: github.requests.at(-1).url } },
      };
    },
    PullRequestUpdate({ input: { pullRequestId, ...change } }) {
      Object.assign(github.requests[pullRequestId - 1], change);
      return { updatePullRequest: { __typename: "UpdatePullRequestPayload" } };
    },
  };

  const server = createServer(async (request, response) => {
    const { query = "", variables } = JSON.parse((await text(request)) || "{}");
    const name = /^\s*(?:query|mutation) (\w+)/m.exec(query)?.[1];
    response.setHeader("content-type", "application/json");
    try {
      if (!answers[name]) throw new Error(`The stand-in does not know ${request.url} ${query}`);
      response.end(JSON.stringify({ data: answers[name](variables) }));
    } catch ({ message }) {
      response.end(JSON.stringify({ errors: [{ message }] }));
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const proxy = `http://127.0.0.1:${server.address().port}`;
  github.env = {
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    GH_TOKEN: "dummy",
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_TELEMETRY: "false",
    DO_NOT_TRACK: "1",
  };
  return github;
}
