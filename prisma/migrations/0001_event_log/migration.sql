CREATE TABLE "Event" (
    "run" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("run", "seq")
);

CREATE TABLE "Summary" (
    "run" TEXT NOT NULL PRIMARY KEY,
    "seq" INTEGER NOT NULL,
    "body" TEXT NOT NULL
);

CREATE TABLE "Repository" (
    "dir" TEXT NOT NULL PRIMARY KEY,
    "openedAt" TEXT NOT NULL
);
