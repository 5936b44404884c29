import { expect, test } from "vitest";
import { admit } from "./admission";

const HOST = "127.0.0.1:4747";
const signedIn = { host: HOST, cookie: "other=1; wavegate-4747=secret" };
const ask = (headers, { method = "GET", url = "/" } = {}) =>
  admit({ method, url, headers }, 4747, "secret");

test("the token is exchanged for a cookie and leaves the address", () => {
  expect(ask({ host: HOST }, { url: "/runs/a?token=secret&node=b" })).toEqual({
    kind: "sign-in",
    location: "/runs/a?node=b",
    cookie: expect.stringMatching(/^wavegate-4747=secret; HttpOnly; SameSite=Strict/),
  });
  expect(ask(signedIn)).toEqual({ kind: "admit" });
  expect(ask({ ...signedIn, origin: `http://${HOST}` }, { method: "POST" })).toEqual({
    kind: "admit",
  });
});

test.each([
  ["no token", { host: HOST }, {}, 401],
  ["a wrong token", { host: HOST }, { url: "/?token=secre" }, 401],
  ["a wrong cookie", { host: HOST, cookie: "wavegate-4747=" }, {}, 401],
  ["a foreign Host", { ...signedIn, host: "example.com:4747" }, {}, 403],
  ["a foreign Host with the token", { host: "example.com" }, { url: "/?token=secret" }, 403],
  ["a foreign Origin", { ...signedIn, origin: "https://example.com" }, {}, 403],
  ["another local port", { ...signedIn, origin: "http://127.0.0.1:3000" }, { method: "POST" }, 403],
  [
    "another site's script tag",
    { ...signedIn, "sec-fetch-site": "same-site", "sec-fetch-dest": "script" },
    {},
    403,
  ],
  ["an action without an Origin", signedIn, { method: "POST" }, 403],
  ["an address for a path", signedIn, { url: "//example.com/?token=secret" }, 400],
])("%s is refused", (_, headers, request, status) => {
  expect(ask(headers, request)).toMatchObject({ kind: "refuse", status });
});

test("signing in never redirects to another site", () => {
  expect(ask({ host: HOST }, { url: "/.//example.com?token=secret" }).location).toBe(
    "/example.com",
  );
});
