const OFFENCES: readonly unknown[] = ['malformed', 'oversized', 'flood'];

/** Clients come and go all the time. An operator is warned only of one that broke the protocol. */
export const levelOf = (report: { readonly kind: string; readonly reason?: string }): 'warn' | 'debug' =>
  OFFENCES.includes(report.reason) ? 'warn' : 'debug';
