import { describeCrashes } from "./crash-suite";

describeCrashes("contract");
