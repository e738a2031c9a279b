// The subset of the WebExtensions API that the extension uses. Firefox also exposes it as `chrome`.

interface BrowserEvent<Arguments extends unknown[] = []> {
  addListener(listener: (...details: Arguments) => unknown): void;
}

interface BrowserTab {
  id: number;
  active: boolean;
  index: number;
  windowId: number;
  url?: string;
  title?: string;
  lastAccessed?: number;
  audible?: boolean;
  incognito?: boolean;
  discarded?: boolean;
  mutedInfo?: { reason?: string };
}

interface FrameNavigation {
  tabId: number;
  frameId: number;
  url: string;
  error?: string;
}

interface StorageArea {
  get(keys: string | string[] | null): Promise<Record<string, unknown>>;
  set(values: object): Promise<void>;
  remove(keys: string | string[]): Promise<void>;
}

interface RequestRule {
  id?: number;
  priority: number;
  action: { type: "allow" | "block" } | { type: "redirect"; redirect: { regexSubstitution: string } };
  condition: {
    regexFilter?: string;
    urlFilter?: string;
    isUrlFilterCaseSensitive?: boolean;
    requestDomains?: string[];
    excludedRequestDomains?: string[];
    resourceTypes?: string[];
  };
}

declare const chrome: {
  action: {
    setBadgeText(details: { text: string }): Promise<void>;
    setBadgeBackgroundColor(details: { color: string }): Promise<void>;
    setTitle(details: { title: string }): Promise<void>;
  };
  alarms: {
    get(name: string): Promise<object | undefined>;
    create(name: string, details: { periodInMinutes: number }): Promise<void>;
    onAlarm: BrowserEvent;
  };
  declarativeNetRequest: {
    getDynamicRules(): Promise<{ id: number }[]>;
    getSessionRules(): Promise<{ id: number }[]>;
    isRegexSupported(options: { regex: string }): Promise<{ isSupported: boolean }>;
    updateSessionRules(change: { removeRuleIds: number[]; addRules: RequestRule[] }): Promise<void>;
    updateDynamicRules(change: { removeRuleIds: number[]; addRules: RequestRule[] }): Promise<void>;
  };
  extension: {
    inIncognitoContext: boolean;
    isAllowedIncognitoAccess(): Promise<boolean>;
  };
  idle?: {
    queryState(seconds: number): Promise<"active" | "idle" | "locked">;
    onStateChanged: BrowserEvent;
  };
  permissions: {
    contains(details: { origins: string[] }): Promise<boolean>;
    getAll(): Promise<{ origins: string[]; data_collection?: string[] }>;
    request(details: { origins: string[] }): Promise<boolean>;
    onAdded: BrowserEvent;
    onRemoved: BrowserEvent;
  };
  runtime: {
    getManifest(): { version: string };
    getURL(path: string): string;
    openOptionsPage(): Promise<void>;
    sendMessage(message: "refresh"): Promise<void>;
    sendMessage(message: { pauseAt: string }): Promise<PauseText | undefined>;
    onInstalled: BrowserEvent<[{ reason: string }]>;
    onStartup: BrowserEvent;
    onMessage: BrowserEvent<
      [message: "refresh" | { pauseAt: string }, sender: unknown, respond: (answer?: unknown) => void]
    >;
  };
  scripting: {
    executeScript<Arguments extends unknown[], Result>(details: {
      target: { tabId: number };
      func: (...values: Arguments) => Result;
      args: Arguments;
      injectImmediately: boolean;
      world?: "MAIN";
    }): Promise<{ result?: Result }[]>;
    insertCSS(details: { target: { tabId: number }; css: string }): Promise<void>;
    removeCSS(details: { target: { tabId: number }; css: string }): Promise<void>;
  };
  storage: { local: StorageArea; session: StorageArea };
  tabs: {
    getCurrent(): Promise<BrowserTab | undefined>;
    query(filter: { active?: boolean; windowId?: number; url?: string[] }): Promise<BrowserTab[]>;
    update(id: number, change: { url?: string; active?: boolean; muted?: boolean }): Promise<unknown>;
    get(id: number): Promise<BrowserTab>;
    create(details: { url: string; active: boolean; index: number; windowId: number }): Promise<unknown>;
    discard(id: number): Promise<BrowserTab | undefined>;
    remove(id: number): Promise<void>;
    onActivated: BrowserEvent<[{ tabId: number }]>;
    onUpdated: BrowserEvent<[id: number, change: { audible?: boolean }]>;
    onRemoved: BrowserEvent<[id: number]>;
  };
  webNavigation: {
    getFrame(details: { tabId: number; frameId: number }): Promise<{ url: string; errorOccurred?: boolean } | null>;
    onBeforeNavigate: BrowserEvent<[FrameNavigation]>;
    onCommitted: BrowserEvent<[FrameNavigation]>;
    onHistoryStateUpdated: BrowserEvent<[FrameNavigation]>;
    onErrorOccurred: BrowserEvent<[FrameNavigation]>;
  };
  windows?: {
    getLastFocused(): Promise<{ id: number; focused: boolean }>;
    onFocusChanged: BrowserEvent;
  };
};

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
