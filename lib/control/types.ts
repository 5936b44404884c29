export type { Finding } from "../plan/finding";
export type { Options } from "../plan/settings";
export type { Proposal } from "../run/proposal";
export type { Run } from "../run/run";
export type { Status } from "../run/status";
