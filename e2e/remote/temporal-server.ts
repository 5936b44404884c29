import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Connection } from "@temporalio/client";
import { execa } from "execa";
import getPort from "get-port";
import which from "which";
import { until } from "../support/project";

export const WITHOUT_TEMPORAL =
  !which.sync("temporal", { nothrow: true }) &&
  "The program temporal is not on the PATH. Get Temporal's CLI, or conda-forge's temporalio-cli.";

export const NAMESPACE = "wavegate-test";

/** Temporal's own development server, on loopback, with a database that outlives a kill. */
export class TemporalServer {
  folder = mkdtempSync(path.join(tmpdir(), "wavegate-temporal-"));
  port = 0;
  process = null;

  get address() {
    return `127.0.0.1:${this.port}`;
  }

  async start() {
    this.port ||= await getPort({ host: "127.0.0.1" });
    const flags = [
      ...["--ip", "127.0.0.1", "--port", String(this.port), "--namespace", NAMESPACE],
      ...["--db-filename", path.join(this.folder, "temporal.db"), "--log-level", "error"],
      // It would otherwise ask temporal.io for a newer version.
      ...["--dynamic-config-value", "frontend.enableServerVersionCheck=false"],
    ];
    const env = { PATH: process.env.PATH, HOME: this.folder };
    const server = execa("temporal", ["server", "start-dev", "--headless", ...flags], {
      env,
      extendEnv: false,
      reject: false,
    });
    this.process = server;
    await until(async () => {
      if (server.exitCode !== null) throw new Error(`Temporal ended: ${(await server).stderr}`);
      return this.answers();
    });
    return this;
  }

  async answers() {
    const connection = Connection.lazy({ address: this.address, interceptors: [] });
    const asked = connection.workflowService.describeNamespace({ namespace: NAMESPACE });
    return asked.then(Boolean, () => false).finally(() => connection.close());
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.process;
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
