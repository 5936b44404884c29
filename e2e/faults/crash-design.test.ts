import { describeCrashes } from "./crash-suite";

describeCrashes("design");
