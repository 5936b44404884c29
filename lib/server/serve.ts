import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import {
  announceDashboard,
  dashboardToken,
  packageRoot,
  runningDashboardPort,
} from "../control/dashboard";
import { rememberUserEnvironment } from "../control/launch";
import { resumeWaitingRuns } from "../control/resume-waiting";
import { listRuns } from "../pages/runs";
import { UserError } from "../plan/user-error";
import { admit } from "./admission";
import { securityHeaders } from "./headers";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 4747;

export interface Dashboard {
  origin: string;
  token: string;
  alreadyRunning: boolean;
}

/** One dashboard serves every repository, so a second starts only on a port of its own. */
export async function serveDashboard(wanted: number | undefined): Promise<Dashboard> {
  const token = await dashboardToken();
  const running = await runningDashboardPort();
  if (running !== null && (wanted ?? running) === running) {
    return { origin: `http://${HOST}:${running}`, token, alreadyRunning: true };
  }

  const dev = process.env.WAVEGATE_DEV === "1";
  const server = createServer();
  const port = await listen(server, wanted);
  const pages = loadPages(dev, port);
  server.on("request", guarded(pages, { port, token, dev }));
  if (!dev) server.on("upgrade", (_request, socket) => socket.destroy());
  await pages.catch((error: unknown) => {
    server.close();
    throw error;
  });
  // Listing sums up each run that changed, so that the first visit need not.
  // A store that cannot be read is for the pages to explain.
  await listRuns()
    .then(resumeWaitingRuns)
    .catch(() => undefined);
  await announceDashboard(port);
  return { origin: `http://${HOST}:${port}`, token, alreadyRunning: false };
}

async function listen(server: Server, wanted: number | undefined): Promise<number> {
  try {
    await once(server.listen(wanted ?? DEFAULT_PORT, HOST), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (wanted === undefined) return listen(server, 0);
    const inUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new UserError(
      `Port ${wanted} ${inUse ? "is in use" : "cannot be opened"}. Choose another with --port, or leave it out.`,
    );
  }
}

async function loadPages(dev: boolean, port: number): Promise<RequestListener> {
  const dir = packageRoot();
  if (!dev && !existsSync(path.join(dir, process.env.WAVEGATE_NEXT_DIR || ".next", "BUILD_ID"))) {
    throw new UserError(`The dashboard is not built. Run "npm run build" in ${dir}.`);
  }
  // On a machine with much memory, V8 would let garbage reach four times what is in use.
  setFlagsFromString("--heap-growing-percent=30");
  rememberUserEnvironment();
  Object.assign(process.env, {
    NEXT_TELEMETRY_DISABLED: "1",
    NODE_ENV: dev ? "development" : "production",
  });
  const { default: next } = await import("next");
  const app = next({ dev, dir, hostname: HOST, port, webpack: true });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => void handle(request, response);
}

function guarded(
  pages: Promise<RequestListener>,
  { port, token, dev }: { port: number; token: string; dev: boolean },
): RequestListener {
  return (request, response) => {
    const headers = securityHeaders(dev);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const admission = admit(request, port, token);
    if (admission.kind === "refuse") {
      response.writeHead(admission.status, { "content-type": "text/plain" }).end(admission.message);
    } else if (admission.kind === "sign-in") {
      response
        .writeHead(303, { "set-cookie": admission.cookie, location: admission.location })
        .end();
    } else {
      request.headers["content-security-policy"] = headers["content-security-policy"];
      delete request.headers["x-forwarded-host"];
      pages.then(
        (handle) => handle(request, response),
        () => response.destroy(),
      );
    }
  };
}
