/** @type {import("next").NextConfig} */
module.exports = {
  distDir: process.env.WAVEGATE_NEXT_DIR || ".next",
  poweredByHeader: false,
  devIndicators: false,
  // Compression would hold back server-sent events, and gains nothing on loopback.
  compress: false,
  // Left outside the pages' bundles, it would be reached by a symlink, which `npm pack` drops.
  transpilePackages: ["@prisma/client"],
  // Traces list what a hosted deployment would copy. Nothing here reads them.
  outputFileTracingExcludes: { "*": ["**/*"] },
  turbopack: { ignoreIssue: [{ path: "**", title: /tracing of the whole project/ }] },
  // `npm run typecheck` does this; a build need not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // A dropped plan may be 10 MB.
    serverActions: { bodySizeLimit: "12mb" },
    turbopackSourceMaps: false,
    turbopackInputSourceMaps: false,
    turbopackMinify: { server: false },
  },
};
