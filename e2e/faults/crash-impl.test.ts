import { describeCrashes } from "./crash-suite";

describeCrashes("impl");
