import { entrySchema, type Entry } from "../run/events";
import { fold } from "../run/fold";
import { Log, type Unstamped } from "./log";

export { stamp } from "./log";
export type Draft = Unstamped<Entry>;

const log = new Log("run", entrySchema, fold);
export const { entries: readEntries, read: readRun, create: createRun, append } = log;
