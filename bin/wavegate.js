#!/usr/bin/env node
const { existsSync } = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");
const cli = path.join(root, "dist", "cli.js");

if (!existsSync(cli)) {
  console.error(`Wavegate is not built yet. Run "npm ci && npm run build" in ${root}.`);
  process.exit(1);
}

// Bundlers rewrite module paths, so the bundles learn where the package is from here.
process.env.WAVEGATE_ROOT = root;
require(cli);
