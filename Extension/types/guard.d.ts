// The extension's data types. Property names are keys of the API (see docs/api.md) or of the storage. Timestamps are
// Unix milliseconds on Off's clock.

interface UrlPattern {
  hosts?: string[];
  segments?: string[];
}

interface Site {
  app: string;
  name: string;
  domains: string[];
  keep: UrlPattern[];
  feeds?: UrlPattern[];
}

interface Target {
  id: string;
  owner: string;
  feed?: boolean;
  site: Site;
  path: string[];
  waysIn?: { search?: string; links: { title: string; address: string }[] };
}

/** One rule in one version of the plan. */
interface RuleVersion {
  rule: string;
  title: string;
  places: string[];
  dailyMinutes?: number;
  dailyOpens?: number;
  strict?: boolean;
  pauseFirst?: boolean;
  styles: Record<string, string>;
  reason: string;
  replacement: string;
  /** True for the rule that a trial adds, which is not editable. */
  trial?: boolean;
}

interface TimeRange {
  start: number;
  end: number;
}

interface Period extends TimeRange {
  day: string;
  state: "rest" | "open" | "closed";
  plan?: number;
}

interface RuleTimeline {
  periods: Period[];
  plans: RuleVersion[];
}

interface Pass extends TimeRange {
  owner: string;
  lifts: string[];
}

interface UsageInterval extends TimeRange {
  app: string;
  owner: string;
  place: string;
  feed?: boolean;
  day: string;
  /** Measured in a Firefox private window, and never persisted or uploaded. */
  isMemoryOnly?: boolean;
}

interface Schedule extends RuleTimeline {
  now: number;
  otherRules: RuleTimeline[];
  quiet: { periods: (TimeRange & { plan: number })[]; plans: { places: string[] }[] };
  quietPlaces?: string[];
  untoldFrom?: number;
  places: Target[];
  passes: Pass[];
  goOns: UsageInterval[];
  usage: UsageInterval[];
  openGapMilliseconds: number;
  pagesNeedSignIn: boolean;
}

interface Pairing {
  /** Off's origin, such as `http://127.0.0.1:6330`. */
  address: string;
  token: string;
}

/** The result of the last request to Off. */
type ConnectionState = "online" | "offline" | "revoked" | "refused";

interface StoredState {
  pairing?: Pairing;
  link?: ConnectionState;
  /** The error message, while `link` is "refused". */
  refusal?: string;
  clockOffset?: number;
  /** A quiet time that Off has not acknowledged. */
  quiet?: TimeRange;
  /** The pauses that the user confirmed while Off was unreachable. */
  goOns?: UsageInterval[];
  /** The Days on which the extension ran that Off has not acknowledged. */
  watchedDays?: string[];
  /** The apps and sites whose service worker has been observed to bypass the request rules. */
  selfServing?: string[];
  /** A pending disconnection, which takes effect at `at`. */
  leaving?: { at: number; isKnownToOff?: boolean };
  /** The user cancelled a pending Disconnect, and Off has not acknowledged that yet. */
  hasUnsentCancellation?: boolean;
}

/** A snapshot of a paired extension's state at `now`. */
interface GuardState extends Pick<StoredState, "refusal" | "quiet" | "leaving" | "selfServing"> {
  pairing: Pairing;
  link: ConnectionState;
  /** Includes the local quiet time and pause confirmations. */
  schedule: Schedule;
  /** The schedule's usage intervals and the local ones. */
  usage: UsageInterval[];
  now: number;
}

interface UsageTotals {
  milliseconds: number;
  opens: number;
}

type AccessReason =
  | "notCovered"
  | "restDay"
  | "pass"
  | "withinPlan"
  | "quietTime"
  | "outsideHours"
  | "budgetSpent"
  | "opensSpent"
  | "pauseFirst";

/** The pause page's text, by element ID. An empty string hides the element. */
type PauseText = Record<"status" | "rule" | "reason" | "instead" | "done-instead", string>;
