import { once } from "node:events";
import { readFileSync } from "node:fs";
import http2 from "node:http2";
import { execa } from "execa";

const UNAUTHENTICATED = "16";

/** Stands before a server as a hosted one's edge does: it wants TLS, a certificate and a key. */
export async function startTlsFront(server, folder, apiKey) {
  const [certFile, keyFile] = [`${folder}/cert.pem`, `${folder}/key.pem`];
  await execa("openssl", [
    ...["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"],
    ...["-addext", "subjectAltName=DNS:localhost", "-addext", "basicConstraints=CA:FALSE"],
    ...["-out", certFile, "-keyout", keyFile],
  ]);
  const [cert, key] = [readFileSync(certFile), readFileSync(keyFile)];
  const behind = http2.connect(`http://${server.address}`).on("error", () => undefined);
  const front = http2.createSecureServer({ cert, key, ca: cert, requestCert: true });

  front.on("stream", (stream, headers) => {
    stream.on("error", () => undefined);
    if (headers.authorization !== `Bearer ${apiKey}`) {
      const refusal = { "grpc-status": UNAUTHENTICATED, "grpc-message": "Request unauthorized" };
      return stream.respond(
        { "content-type": "application/grpc", ...refusal },
        { endStream: true },
      );
    }
    const request = behind.request({ ...headers, ":scheme": "http" }).on("error", () => undefined);
    let trailers = {};
    request.on("trailers", (received) => (trailers = received));
    request.on("response", (answer) => {
      if (stream.destroyed) return;
      if (answer["grpc-status"]) return stream.respond(answer, { endStream: true });
      stream.respond(answer, { waitForTrailers: true });
      request.pipe(stream.on("wantTrailers", () => stream.sendTrailers(trailers)));
    });
    stream.on("close", () => request.close(http2.constants.NGHTTP2_CANCEL)).pipe(request);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");

  return {
    address: `localhost:${front.address().port}`,
    env: {
      TEMPORAL_API_KEY: apiKey,
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: certFile,
      TEMPORAL_TLS_CLIENT_CERT_PATH: certFile,
      TEMPORAL_TLS_CLIENT_KEY_PATH: keyFile,
    },
    close() {
      front.close();
      behind.destroy();
    },
  };
}
