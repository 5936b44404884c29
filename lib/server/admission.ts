import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

const COOKIE_SECONDS = 30 * 24 * 60 * 60;

export type Admission =
  | { kind: "admit" }
  /** The token is exchanged for a cookie, and leaves the address bar. */
  | { kind: "sign-in"; cookie: string; location: string }
  | { kind: "refuse"; status: number; message: string };

interface Request {
  method?: string;
  url?: string;
  headers: IncomingHttpHeaders;
}

/** The dashboard runs commands, so this stands before every page, asset, stream and action. */
export function admit(
  { method, url = "", headers }: Request,
  port: number,
  token: string,
): Admission {
  const refuse = (status: number, message: string): Admission => ({
    kind: "refuse",
    status,
    message,
  });
  // A name that someone else controls can be pointed at 127.0.0.1.
  if (![`127.0.0.1:${port}`, `localhost:${port}`].includes(headers.host ?? "")) {
    return refuse(403, "This dashboard answers only at 127.0.0.1 and localhost.");
  }
  const own = `http://${headers.host}`;
  const reads = method === "GET" || method === "HEAD";
  const followsLink = reads && headers["sec-fetch-dest"] === "document";
  const fromElsewhere = ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
  if ((headers.origin !== undefined && headers.origin !== own) || (fromElsewhere && !followsLink)) {
    return refuse(403, "Requests from other sites are refused.");
  }
  if (!/^\/(?![/\\])/.test(url)) return refuse(400, "That is not a path.");

  const address = new URL(url, own);
  // Cookies ignore ports, so two dashboards need two names.
  const name = `wavegate-${port}`;
  if (reads && matches(address.searchParams.get("token"), token)) {
    address.searchParams.delete("token");
    const cookie = `${name}=${token}; HttpOnly; SameSite=Strict; Path=/; Max-Age=${COOKIE_SECONDS}`;
    return {
      kind: "sign-in",
      cookie,
      location: address.pathname.replace(/^\/+/, "/") + address.search,
    };
  }
  if (matches(/^Bearer (.+)$/.exec(headers.authorization ?? "")?.[1], token))
    return { kind: "admit" };

  const cookies = (headers.cookie ?? "").split(";").map((cookie) => cookie.trim());
  if (!cookies.some((cookie) => matches(cookie, `${name}=${token}`))) {
    return refuse(
      401,
      'This needs the dashboard\'s token. Open the address that "wavegate" prints.',
    );
  }
  return reads || headers.origin === own
    ? { kind: "admit" }
    : refuse(403, "An action needs an Origin.");
}

function matches(given: string | null | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return typeof given === "string" && timingSafeEqual(digest(given), digest(secret));
}
