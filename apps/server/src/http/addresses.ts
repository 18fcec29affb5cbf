import ipaddr from 'ipaddr.js';

const PREFIX_PARTS = 4;

/** What limits are counted by. One customer usually has a whole /64 of IPv6 addresses. */
export function networkOf({ ip }: { readonly ip: string }): string {
  if (!ipaddr.isValid(ip)) return String(ip);
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, PREFIX_PARTS).join(':') : address.toString();
}
