import { execaSync } from "execa";

execaSync("prisma", ["generate", "--no-hints"], {
  preferLocal: true,
  stdio: "inherit",
  // Generating never runs the schema engine, but Prisma downloads one unless it is given a path.
  env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
});
