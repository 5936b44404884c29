// Started by the watchdog once the process that supervised these commands has died.
import { endLeftovers } from "./leftovers";

const tag = process.argv[2];
if (tag) void endLeftovers(tag);
