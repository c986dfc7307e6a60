import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { git, tempFolder } from "./project.js";

export interface Issue {
  number: number;
  title: string;
  body: string;
  labels?: string[];
}

const HOME = "http://github.localhost/acme/shop";

/**
 * As much of GitHub's GraphQL API as the real `gh` needs to read issues and open pull requests, and a bare
 * repository as `root`'s origin. `gh` speaks plain HTTP to github.localhost, and `env` makes this its only proxy.
 */
export async function startGitHub(root: string, issues: Issue[] = []) {
  const remote = tempFolder("remote");
  git(remote, "init", "-q", "--bare");
  git(root, "remote", "add", "origin", remote);
  git(root, "push", "-q", "origin", "main");
  const state = { requests: 0, isDown: false, pulls: [] as Record<string, string>[] };
  const node = (issue: Issue) => ({
    ...issue,
    __typename: "Issue",
    id: `I_${issue.number}`,
    state: "OPEN",
    url: `${HOME}/issues/${issue.number}`,
    labels: { nodes: [] },
  });
  const page = (nodes: unknown[]) => ({
    nodes,
    totalCount: nodes.length,
    issueCount: nodes.length,
    pageInfo: { hasNextPage: false },
  });

  function answer(query: string, variables: Record<string, unknown> = {}): object {
    const repository = { id: "R_1", name: "shop", owner: { login: "acme" }, hasIssuesEnabled: true };
    switch (/(?:query|mutation) (\w+)/.exec(query)?.[1]) {
      case "IssueByNumber": {
        const issue = issues.find(({ number }) => number === variables.number);
        if (issue) return { data: { repository: { ...repository, issue: node(issue) } } };
        return {
          errors: [
            {
              type: "NOT_FOUND",
              message: `Could not resolve to an issue with the number of ${variables.number}.`,
            },
          ],
        };
      }
      case "IssueSearch": {
        const [, quoted, bare] = /label:(?:"([^"]*)"|([^\s)]+))/.exec(String(variables.query)) ?? [];
        const found = issues.filter(({ labels }) => labels?.includes(quoted ?? bare ?? ""));
        return { data: { repository, search: page(found.map(node)) } };
      }
      case "RepositoryInfo":
        return {
          data: {
            repository: { ...repository, defaultBranchRef: { name: "main" }, viewerPermission: "WRITE" },
          },
        };
      case "PullRequestForBranch":
      case "PullRequestList":
        return { data: { repository: { pullRequests: page([]) } } };
      case "PullRequestCreate": {
        if (state.isDown) return { errors: [{ message: "Something went wrong." }] };
        const number = state.pulls.push(variables.input as Record<string, string>);
        return { data: { createPullRequest: { pullRequest: { id: "PR", url: `${HOME}/pull/${number}` } } } };
      }
      default:
        // gh asks which fields the server has.
        return query.includes("__type") ? { data: {} } : { errors: [{ message: `Not scripted: ${query}` }] };
    }
  }

  const server = createServer(async (request, response) => {
    state.requests++;
    const { query = "", variables } = JSON.parse((await text(request)) || "{}");
    response.setHeader("content-type", "application/json").end(JSON.stringify(answer(query, variables)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const folder = tempFolder("gh");
  const env = {
    ...{ HOME: folder },
    ...{ GH_HOST: "github.localhost", GH_REPO: "github.localhost/acme/shop", GH_TOKEN: "dummy-token" },
    ...{
      GH_CONFIG_DIR: folder,
      XDG_STATE_HOME: folder,
      XDG_CACHE_HOME: folder,
      GH_TELEMETRY: "0",
      DO_NOT_TRACK: "1",
    },
    ...{ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: "", no_proxy: "" },
  };
  return { state, env, remote, stop: () => void server.close().closeAllConnections() };
}
