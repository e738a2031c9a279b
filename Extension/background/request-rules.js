// Maintains the `declarativeNetRequest` rules, which block requests even while the background script is suspended.

import { clearAllowRules } from "../shared/allow-rules.js";
import { isBlocked } from "../shared/gate.js";
import { findSitesWithoutPermission, hasHostPermission } from "../shared/permissions.js";
import { getContextKey } from "../shared/storage.js";
import { PAUSE_PAGE_URL } from "../shared/tabs.js";
import { TRANSLATION_PROXY_DOMAIN } from "../shared/url-matching.js";
import { buildRequestTable } from "./request-table.js";

/** @typedef {import("./request-table.js").Row} Row */

const APPLIED_RULES_KEY = getContextKey("requestRules");
/** The limit on regex rules in Chromium and Firefox. */
const MAX_REGEX_RULE_COUNT = 1000;
const SERVER_RULE_PRIORITY = 1_000_000;

/**
 * @type {Record<Row["actionType"], RequestRule["action"]>} "redirect" requires host permission, and "block" does not.
 */
const RULE_ACTIONS = {
  allow: { type: "allow" },
  block: { type: "block" },
  redirect: { type: "redirect", redirect: { regexSubstitution: `${PAUSE_PAGE_URL}#\\0` } },
};

/**
 * @param {GuardState | undefined} guardState
 * @returns {Promise<boolean>} Whether the rules were out of date.
 */
export async function applyRequestRules(guardState) {
  const targets = guardState?.schedule.places ?? [];
  const blockedTargets = targets.filter((target) => guardState && isBlocked(guardState, target));
  const { origins } = await chrome.permissions.getAll();
  const cacheKey = JSON.stringify([guardState?.pairing.address, targets, blockedTargets.map(({ id }) => id), origins]);
  if ((await chrome.storage.session.get(APPLIED_RULES_KEY))[APPLIED_RULES_KEY] === cacheKey) return false;
  try {
    const rules = guardState && blockedTargets.length > 0 ? await buildRequestRules(guardState, blockedTargets) : [];
    const addRules = rules.map((rule, index) => ({
      ...rule,
      id: index + 1,
      condition: { ...rule.condition, isUrlFilterCaseSensitive: false, resourceTypes: ["main_frame"] },
    }));
    // Also remove the new IDs, because the incognito background script may have added the same rules.
    const ruleIds = [...(await chrome.declarativeNetRequest.getDynamicRules()), ...addRules].map((rule) => rule.id);
    await chrome.declarativeNetRequest.updateDynamicRules({ removeRuleIds: [...new Set(ruleIds)], addRules });
    await clearAllowRules();
    await chrome.storage.session.set({ [APPLIED_RULES_KEY]: cacheKey });
  } catch (error) {
    console.error(error);
  }
  return true;
}

/**
 * @param {GuardState} guardState
 * @param {Target[]} blockedTargets
 * @returns {Promise<RequestRule[]>}
 */
async function buildRequestRules({ pairing, schedule }, blockedTargets) {
  const appsWithoutPermission = new Set((await findSitesWithoutPermission(blockedTargets)).map(({ app }) => app));
  /** @type {Map<Target | undefined, Row["actionType"]>} */
  const actionByTarget = new Map(
    blockedTargets.map((target) => [target, appsWithoutPermission.has(target.site.app) ? "block" : "redirect"]),
  );
  const rows = buildRequestTable(schedule.places, (target) => actionByTarget.get(target) ?? "allow");
  if (await hasHostPermission({ domains: [TRANSLATION_PROXY_DOMAIN] })) {
    rows.push({ hosts: [TRANSLATION_PROXY_DOMAIN], path: undefined, actionType: "redirect", priority: 1 });
  }
  // Sort literal paths last, because only they have a fallback above `MAX_REGEX_RULE_COUNT`.
  rows.sort((first, second) => Number(isLiteralPath(first.path)) - Number(isLiteralPath(second.path)));
  const rules = await Promise.all(rows.map((row, index) => buildRowRules(row, index < MAX_REGEX_RULE_COUNT)));
  const serverRule = {
    priority: SERVER_RULE_PRIORITY,
    action: RULE_ACTIONS.allow,
    condition: { urlFilter: `|${pairing.address}/` },
  };
  return [serverRule, ...rules.flat()];
}

/**
 * Returns one regex rule for the row, or `urlFilter` rules if the regex is unsupported or over the limit. Those cannot
 * redirect, so the background script redirects the tab afterwards.
 * @param {Row} row
 * @param {boolean} isWithinRegexLimit
 * @returns {Promise<RequestRule[]>}
 */
async function buildRowRules({ hosts, path, actionType, priority }, isWithinRegexLimit) {
  const regex = buildPathRegex(path);
  const regexOptions = { regex, isCaseSensitive: false, requireCapturing: actionType === "redirect" };
  if (isWithinRegexLimit && (await chrome.declarativeNetRequest.isRegexSupported(regexOptions)).isSupported) {
    return [{ priority, action: RULE_ACTIONS[actionType], condition: { requestDomains: hosts, regexFilter: regex } }];
  }
  if (!isLiteralPath(path)) return [];
  const fallbackAction = actionType === "allow" ? RULE_ACTIONS.allow : RULE_ACTIONS.block;
  return hosts.flatMap((host) =>
    ["|", "/", "?", "#"].map((terminator) => ({
      priority,
      action: fallbackAction,
      condition: { urlFilter: `||${host}/${encodeURI(path.join("/"))}${terminator}` },
    })),
  );
}

/**
 * @param {Row["path"]} path
 * @returns {path is string[]}
 */
const isLiteralPath = (path) =>
  Array.isArray(path) && path.length > 0 && !path.some((segment) => segment.endsWith("*"));

/**
 * Returns a regex that matches the entire URL, so that the redirect can pass it to the pause page.
 * @param {Row["path"]} path
 */
function buildPathRegex(path) {
  if (!path) return "^.+$";
  if (path === "escaped") return "^[^?#]*%[2-9a-f].*$";
  if (path.length === 0) return "^[^/]+//[^/]+/+(?:[?#].*)?$";
  const segments = path.map((segment) =>
    segment === "*"
      ? "[^/?#]+"
      : encodeURI(segment)
          .replace(/[.+?$()]/g, "\\$&")
          .replace("*", "[^/?#]*"),
  );
  return `^[^/]+//[^/]+/+${segments.join("/+")}(?:[/?#].*)?$`;
}
