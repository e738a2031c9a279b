// DOM APIs that all current browsers implement but TypeScript 4.8 does not declare.

interface HTMLElement {
  togglePopover(force?: boolean): boolean;
}

interface HTMLInputElement {
  oncancel: ((this: GlobalEventHandlers, event: Event) => unknown) | null;
}

interface Navigator {
  readonly userActivation: UserActivation;
}

interface UserActivation {
  readonly isActive: boolean;
}

interface WindowEventMap {
  pageswap: Event & { readonly activation: { readonly navigationType: string } | null };
}
