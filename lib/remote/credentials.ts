import { readFileSync } from "node:fs";
import type { TLSConfig } from "@temporalio/client";
import type { Temporal } from "../settings/temporal";

export const API_KEY_VARIABLE = "TEMPORAL_API_KEY";
const CLIENT_PAIR = ["TEMPORAL_TLS_CLIENT_CERT_PATH", "TEMPORAL_TLS_CLIENT_KEY_PATH"];

export interface ConnectionOptions {
  address: string;
  apiKey?: string;
  tls: TLSConfig | false;
}

function fileNamedBy(variable: string): Buffer | undefined {
  const file = process.env[variable];
  return file ? readFileSync(file) : undefined;
}

/** Secrets are read from the environment at each connection, under Temporal's own names. */
export function connectionOptions({ address, tls }: Temporal): ConnectionOptions {
  const apiKey = process.env[API_KEY_VARIABLE] || undefined;
  const serverRootCACertificate = fileNamedBy("TEMPORAL_TLS_SERVER_CA_CERT_PATH");
  const [crt, key] = CLIENT_PAIR.map(fileNamedBy);
  if (!crt !== !key) throw new Error(`Set both ${CLIENT_PAIR.join(" and ")}, or neither.`);
  // Any credential implies TLS, so that a key is never sent in the clear.
  if (!tls && !apiKey && !serverRootCACertificate && !crt) return { address, tls: false };
  return {
    address,
    apiKey,
    tls: { serverRootCACertificate, clientCertPair: crt && key && { crt, key } },
  };
}
