import { checkOptions, show } from '@sluicegate/core/internal';
import ipaddr from 'ipaddr.js';

/** Options of {@link addressKey}. */
export interface AddressOptions {
  /** IPv6 addresses that share this many leading bits are one client. Default: 56, a common home allocation. */
  ipv6Prefix?: number | undefined;
}

const DEFAULT_IPV6_PREFIX = 56;

/** How a dual-stack socket starts the address of an IPv4 client. */
const MAPPED = '::ffff:';

/** Four decimal numbers up to 255, bare or mapped. A leading zero is refused, since some parsers read it as octal. */
const IPV4 = /^(?:::ffff:)?(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;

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
export function addressKey(address: string | undefined, options?: AddressOptions): string {
  const ipv6Prefix = options === undefined ? DEFAULT_IPV6_PREFIX : ipv6PrefixIn(options);
  if (typeof address !== 'string') throw notAnAddress(show(address));
  const key = keyOfAddress(address, ipv6Prefix);
  if (key === undefined) throw notAnAddress('other text; check which proxies are trusted');
  return key;
}

/** {@link addressKey}, or `undefined` for text that is no address. */
function keyOfAddress(address: string, ipv6Prefix: number = DEFAULT_IPV6_PREFIX): string | undefined {
  // Most addresses come straight from a socket, and have nothing to strip.
  const key = ipv4Key(address);
  if (key !== undefined) return key;
  const host = hostIn(address);
  return ipv4Key(host) ?? ipv6Key(host, ipv6Prefix);
}

function ipv6PrefixIn(options: AddressOptions): number {
  checkOptions('addressKey', options, ['ipv6Prefix']);
  const { ipv6Prefix = DEFAULT_IPV6_PREFIX } = options;
  if (Number.isInteger(ipv6Prefix) && ipv6Prefix >= 1 && ipv6Prefix <= 128) return ipv6Prefix;
  throw new RangeError(`addressKey: ipv6Prefix must be a whole number from 1 to 128, got ${show(ipv6Prefix)}`);
}

/** The address without spaces, brackets, port or zone. */
function hostIn(address: string): string {
  const text = address.length <= 100 ? address.trim() : '';
  return text.replace(/^\[(.*)\](?::\d+)?$|^(.*\.\d+):\d+$/, '$1$2').replace(/%.*/, '');
}

function ipv4Key(host: string): string | undefined {
  if (!IPV4.test(host)) return undefined;
  return host[0] === ':' ? host.slice(MAPPED.length) : host;
}

function ipv6Key(host: string, prefix: number): string | undefined {
  if (!ipaddr.IPv6.isValid(host)) return undefined;
  const parsed = ipaddr.IPv6.parse(host);
  if (IPV4_CARRIERS.some((range) => parsed.match(range))) return parsed.toByteArray().slice(12).join('.');
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${host}/${prefix}`).toRFC5952String()}/${prefix}`;
}

function notAnAddress(got: string): TypeError {
  return new TypeError(`addressKey takes one IP address, got ${got}`);
}

/** What the default subject reads of a request. Requests that are built for a test often lack these fields. */
export interface AddressedRequest {
  readonly headers?: Readonly<Record<string, string | string[] | undefined>>;
  readonly socket?: { readonly destroyed: boolean };
}

/** How a framework finds a client's address. */
export interface AddressSource<Req> {
  /** The address that the framework trusts. */
  read(request: Req): string | undefined;
  /** What an application behind a proxy should do, as the end of a sentence. */
  readonly advice: string;
}

const PRIVATE_RANGES = ['private', 'loopback', 'linkLocal', 'uniqueLocal', 'carrierGradeNat'];
const NO_ADDRESS = 'requests without an IP address, as from a Unix socket or a proxy that hides it, share one count';
const UNTRUSTED_PROXY =
  'X-Forwarded-For came from a private address that is not trusted, so its clients share one count';

/** The default subject: the client's address as a key. If clients have to share a key, it reports each cause once. */
export function addressSubject<Req extends AddressedRequest>(
  owner: string,
  { read, advice }: AddressSource<Req>,
  report: (error: Error) => void,
): (request: Req) => string {
  const reported = new Set<string>();

  function reportOnce(cause: string): void {
    if (reported.has(cause)) return;
    reported.add(cause);
    report(new Error(`${owner}: ${cause}. To count each client, ${advice}`));
  }

  return (request) => {
    const address = read(request) ?? '';
    const key = keyOfAddress(address);
    if (key === undefined) {
      // A socket forgets its address when it closes, which is no fault in the set-up.
      if (!request.socket?.destroyed) reportOnce(NO_ADDRESS);
      return 'unknown';
    }
    const forwardedFor = request.headers?.['x-forwarded-for'];
    // The header starts with the address if every proxy on the way is trusted.
    if (typeof forwardedFor === 'string' && !forwardedFor.startsWith(address) && !reported.has(UNTRUSTED_PROXY)) {
      if (PRIVATE_RANGES.includes(ipaddr.process(hostIn(address)).range())) reportOnce(UNTRUSTED_PROXY);
    }
    return key;
  };
}
