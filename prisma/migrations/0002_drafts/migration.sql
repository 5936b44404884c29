ALTER TABLE "Repository" ADD COLUMN "forgottenAt" TEXT;

CREATE TABLE "Choice" (
    "repo" TEXT NOT NULL,
    "plan" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT,
    "chosenAt" TEXT NOT NULL,

    PRIMARY KEY ("repo", "plan", "key")
);

CREATE TABLE "DashboardFlags" (
    "repo" TEXT NOT NULL,
    "server" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("repo", "server")
);
