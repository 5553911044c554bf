import { checkOptions, show } from '@sluicegate/core/internal';
import ipaddr from 'ipaddr.js';

/** Options of {@link addressKey}. */
export interface AddressOptions {
  /** IPv6 addresses that share this many leading bits are one client. Default: 56, a common home allocation. */
  ipv6Prefix?: number | undefined;
}

/** The ranges that carry an IPv4 address in their last 32 bits: mapped, translated, and NAT64. */
const IPV4_CARRIERS = ['::ffff:0:0/96', '::ffff:0:0:0/96', '64:ff9b::/96'].map((range) => ipaddr.IPv6.parseCIDR(range));

/**
 * A key for a client's address: IPv4 as it is, IPv6 by its network, with any port or zone dropped.
 * Give it the address that the framework trusts, never a raw `X-Forwarded-For`.
 *
 * @example
 * addressKey('::ffff:192.0.2.1'); // '192.0.2.1'
 * addressKey('[2001:db8:0:1::7]:443'); // '2001:db8::/56'
 */
export function addressKey(address: string | undefined, options: AddressOptions = {}): string {
  checkOptions('addressKey', options, ['ipv6Prefix']);
  const { ipv6Prefix = 56 } = options;
  if (!Number.isInteger(ipv6Prefix) || ipv6Prefix < 1 || ipv6Prefix > 128) {
    throw new RangeError(`addressKey: ipv6Prefix must be a whole number from 1 to 128, got ${show(ipv6Prefix)}`);
  }
  const text = typeof address === 'string' && address.length <= 100 ? address.trim() : '';
  const host = text.replace(/^\[(.*)\](?::\d+)?$|^(.*\.\d+):\d+$/, '$1$2').replace(/%.*/, '');
  if (!host.includes(':') && ipaddr.IPv4.isValidFourPartDecimal(host)) return host;
  if (!ipaddr.IPv6.isValid(host)) {
    const got = typeof address === 'string' ? 'other text; check which proxies are trusted' : show(address);
    throw new TypeError(`addressKey takes one IP address, got ${got}`);
  }
  const parsed = ipaddr.IPv6.parse(host);
  if (IPV4_CARRIERS.some((range) => parsed.match(range))) return parsed.toByteArray().slice(12).join('.');
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${host}/${ipv6Prefix}`).toRFC5952String()}/${ipv6Prefix}`;
}
