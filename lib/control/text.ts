// The command line writes amounts and untrusted text as the log does.
export { exactUsd } from "../plan/budget";
export { inert } from "../process/masking";
