// Matches URLs to the schedule's targets. All patterns come from the schedule.

export const TRANSLATION_PROXY_DOMAIN = "translate.goog";

/**
 * A target with its patterns reduced to the paths that apply to one host. An undefined path matches all paths.
 * @typedef {{target: Target, excludedPaths: UrlPattern["segments"][], feeds?: UrlPattern["segments"][]}} Candidate
 */

/**
 * @param {Target[]} targets
 * @param {string} address
 * @returns {Target | undefined}
 */
export function findTarget(targets, address) {
  const url = parseWebAddress(address);
  return url && selectTarget(findHostCandidates(targets, url.hostname), getPathSegments(url));
}

/**
 * Returns the targets that can match a URL on `hostname`, in matching order.
 * @param {Target[]} targets
 * @param {string} hostname
 * @returns {Candidate[]}
 */
export function findHostCandidates(targets, hostname) {
  const host = hostname.replace(/\.$/, "");
  return [...new Set([decodeTranslationHost(host), host])].flatMap((candidateHost) => {
    const hostSuffixes = new Set(listDomainSuffixes(candidateHost));
    /** @param {string[]} domains */
    const matchesHost = (domains) => domains.some((domain) => hostSuffixes.has(domain));
    /** @param {UrlPattern[]} patterns */
    const getHostPaths = (patterns) =>
      patterns.filter(({ hosts }) => !hosts || matchesHost(hosts)).map(({ segments }) => segments);
    return targets
      .filter(({ site }) => matchesHost(site.domains))
      .map((target) => ({
        target,
        excludedPaths: getHostPaths(target.site.keep),
        feeds: target.site.feeds && getHostPaths(target.site.feeds),
      }));
  });
}

/**
 * @param {Candidate[]} candidates
 * @param {string[]} path
 */
export function selectTarget(candidates, path) {
  /** @param {UrlPattern["segments"]} segments */
  const matchesSegments = (segments) => matchesPath(segments, path);
  return candidates.find(
    ({ target, excludedPaths, feeds }) =>
      target.path.every((segment, index) => path[index] === segment) &&
      !excludedPaths.some(matchesSegments) &&
      (feeds?.some(matchesSegments) ?? true),
  )?.target;
}

/**
 * @param {UrlPattern["segments"]} segments
 * @param {string[]} path
 */
export function matchesPath(segments, path) {
  if (!segments) return true;
  if (segments.length === 0) return path.length === 0;
  return segments.every((segment, index) =>
    segment.endsWith("*") ? path[index]?.startsWith(segment.slice(0, -1)) : path[index] === segment,
  );
}

/**
 * Returns `host` and its parent domains: `a.b.c`, `b.c` and `c`.
 * @param {string} host
 */
export const listDomainSuffixes = (host) => host.split(".").map((_, index, labels) => labels.slice(index).join("."));

/**
 * Decodes a translation proxy's host: `www-my--site-com.translate.goog` becomes `www.my-site.com`. Returns any other
 * `host` unchanged.
 * @param {string} host
 */
export function decodeTranslationHost(host) {
  if (!host.endsWith(`.${TRANSLATION_PROXY_DOMAIN}`)) return host;
  return host
    .slice(0, -TRANSLATION_PROXY_DOMAIN.length - 1)
    .replace(/--?/g, (hyphens) => (hyphens === "-" ? "." : "-"));
}

/**
 * Returns the path segments of `url`, percent-decoded and in lower case.
 * @param {URL} url
 */
export const getPathSegments = (url) => url.pathname.split("/").filter(Boolean).map(normalizeSegment);

/**
 * @param {string} address
 * @returns {URL | undefined} Undefined unless `address` is a valid HTTP or HTTPS URL.
 */
export function parseWebAddress(address) {
  try {
    const url = new URL(address);
    return ["http:", "https:"].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} segment */
function normalizeSegment(segment) {
  try {
    return decodeURIComponent(segment).toLowerCase();
  } catch {
    return segment.toLowerCase();
  }
}
