// Compiles the schedule's first-match target list into prioritized rows, in which the most specific host and path take
// precedence. Each host in a pattern gets a table, built by evaluating one sample path per pattern. Redundant rows are
// omitted and identical rows are merged across hosts.

import { findHostCandidates, listDomainSuffixes, matchesPath, selectTarget } from "../shared/url-matching.js";

/**
 * @typedef {"allow" | "block" | "redirect"} ActionType
 * @typedef {UrlPattern["segments"]} PathPattern
 * @typedef {{path: PathPattern | "escaped", actionType: ActionType}} PathEntry
 * @typedef {PathEntry & {hosts: string[], priority: number}} Row
 */

/** A path segment that matches no literal pattern. */
const UNMATCHED_SEGMENT = "\0";
/** Exceeds any path's specificity, so that a subdomain's table overrides its parent's. */
const PRIORITY_PER_LEVEL = 1000;
const ALLOW_ALL_TABLE_JSON = JSON.stringify([{ actionType: "allow" }]);

/**
 * @param {Target[]} targets
 * @param {(target: Target | undefined) => ActionType} getActionType
 * @returns {Row[]} A URL gets the `actionType` of the matching row with the highest `priority`, and is allowed if no
 *   row matches.
 */
export function buildRequestTable(targets, getActionType) {
  const patternHosts = targets.flatMap(({ site }) => [
    ...site.domains,
    ...[...site.keep, ...(site.feeds ?? [])].flatMap(({ hosts = [] }) => hosts),
  ]);
  /** @type {Map<string, {level: number, json: string}>} */
  const tables = new Map();
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const host of [...new Set(patternHosts)].sort((first, second) => first.length - second.length)) {
    const parentTable = listDomainSuffixes(host).flatMap((name) => tables.get(name) ?? [])[0] ?? {
      level: 0,
      json: ALLOW_ALL_TABLE_JSON,
    };
    const entries = buildPathEntries(findHostCandidates(targets, host), getActionType);
    const table = { level: parentTable.level + 1, json: JSON.stringify(entries) };
    if (table.json === parentTable.json) continue;
    tables.set(host, table);
    for (const entry of entries) {
      const priority = table.level * PRIORITY_PER_LEVEL + computeSpecificity(entry.path);
      const key = JSON.stringify([priority, entry]);
      const row = rows.get(key) ?? { ...entry, priority, hosts: [] };
      row.hosts.push(host);
      rows.set(key, row);
    }
  }
  return [...rows.values()];
}

/**
 * @param {import("../shared/url-matching.js").Candidate[]} candidates
 * @param {(target: Target | undefined) => ActionType} getActionType
 * @returns {PathEntry[]}
 */
function buildPathEntries(candidates, getActionType) {
  const paths = candidates.flatMap(({ target, excludedPaths, feeds = [] }) => [
    target.path.length > 0 ? target.path : undefined,
    ...excludedPaths,
    ...feeds,
  ]);
  const entries = addIntersections([undefined, ...paths]).map((path) => ({
    path,
    actionType: getActionType(selectTarget(candidates, createSamplePath(path))),
  }));
  const requiredEntries = entries.filter(({ path, actionType }) => {
    const samplePath = createSamplePath(path);
    return (
      !path ||
      entries.some(
        (broaderEntry) => broaderEntry.actionType !== actionType && matchesPath(broaderEntry.path, samplePath),
      )
    );
  });
  if (requiredEntries.length === 1) return requiredEntries;
  // Percent-encoding can evade any path pattern, so such URLs are redirected to the pause page for evaluation.
  const canRedirect = requiredEntries.some(({ actionType }) => actionType === "redirect");
  return [...requiredEntries, { path: "escaped", actionType: canRedirect ? "redirect" : "allow" }];
}

/**
 * Adds the intersections of `paths`, so that each URL has one most specific match. For example, `/r/all` and a search
 * path under a wildcard subreddit yield `/r/all/search`.
 * @param {PathPattern[]} paths
 */
function addIntersections(paths) {
  const pathsByKey = new Map(paths.map((path) => [JSON.stringify(path), path]));
  for (const wildcardPath of pathsByKey.values()) {
    if (!wildcardPath?.some((segment) => segment.endsWith("*"))) continue;
    for (const otherPath of [...pathsByKey.values()]) {
      const intersection = otherPath?.length ? intersectPaths(wildcardPath, otherPath) : undefined;
      if (intersection) pathsByKey.set(JSON.stringify(intersection), intersection);
    }
  }
  return [...pathsByKey.values()];
}

/**
 * @param {string[]} first
 * @param {string[]} second
 */
function intersectPaths(first, second) {
  const intersection = (first.length > second.length ? first : second).map((segment, index) =>
    computeSpecificity([first[index] ?? "*"]) > computeSpecificity([second[index] ?? "*"])
      ? first[index]
      : (second[index] ?? segment),
  );
  return matchesPath(first, createSamplePath(intersection)) && matchesPath(second, createSamplePath(intersection))
    ? intersection
    : undefined;
}

/**
 * Returns a concrete path that matches `path` but no more specific pattern.
 * @param {PathPattern} path
 */
const createSamplePath = (path) =>
  path?.map((segment) => segment.replace("*", UNMATCHED_SEGMENT)) ?? [UNMATCHED_SEGMENT];

/** @param {PathEntry["path"]} path */
function computeSpecificity(path) {
  if (path === "escaped") return PRIORITY_PER_LEVEL - 1;
  return path?.reduce((sum, segment) => sum + (segment === "*" ? 1 : segment.endsWith("*") ? 2 : 3), 1) ?? 0;
}
