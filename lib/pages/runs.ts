// All that the ways in may do with the store: read it.
export { findRun, listRuns, listRunsHere, loadRun, untilAtRest } from "../store/runs";
