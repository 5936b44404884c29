/** @type {import("next").NextConfig} */
module.exports = {
  distDir: process.env.WAVEGATE_NEXT_DIR || ".next",
  poweredByHeader: false,
  devIndicators: false,
  // Compression would hold back server-sent events, and gains nothing on loopback.
  compress: false,
  serverExternalPackages: ["@prisma/client", "@prisma/adapter-libsql"],
  // `npm run typecheck` does this; a build need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // A dropped plan may be 10 MB.
  experimental: { serverActions: { bodySizeLimit: "12mb" } },
};
