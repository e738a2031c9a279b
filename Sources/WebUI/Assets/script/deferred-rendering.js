// Excludes content below the fold from a screen's first frame, so that rendering time is independent of its length.

/** The estimated average area of one element, in square pixels. */
const AREA_PER_ELEMENT_PX2 = 2500;

/**
 * Estimates, without forcing a layout, which parts of `scrollView` are below the fold, and marks them `data-deferred`.
 * @param {Element} scrollView
 */
export function deferParts(scrollView) {
  // Below 1.5 viewports of content, correcting the estimate costs more than deferring saves.
  if (scrollView.querySelectorAll("*").length * AREA_PER_ELEMENT_PX2 < 1.5 * innerWidth * innerHeight) return;
  for (const part of scrollView.querySelectorAll(".part")) part.toggleAttribute("data-deferred", true);
  showOneViewport(scrollView, scrollView);
}

/**
 * Corrects the estimate of `deferParts` before the first paint. Iterates in document order, so each part's position is
 * final when it is measured.
 * @param {Element} scrollView
 */
export function showVisibleParts(scrollView) {
  const viewportBottom = scrollView.getBoundingClientRect().bottom;
  for (const part of scrollView.querySelectorAll("[data-deferred]")) {
    const isOutermost = part.matches("[data-deferred]:not([data-deferred] *)");
    if (isOutermost && part.getBoundingClientRect().top < viewportBottom) showOneViewport(scrollView, part);
  }
  runAfterNextPaint(() => showAllParts(scrollView));
}

/** @param {() => void} callback Runs synchronously in a hidden tab, which gets no animation frames. */
export function runAfterNextPaint(callback) {
  if (document.hidden) callback();
  else requestAnimationFrame(() => requestAnimationFrame(callback));
}

/** @param {Element} scrollView */
export function showAllParts(scrollView) {
  for (const part of scrollView.querySelectorAll("[data-deferred]")) part.removeAttribute("data-deferred");
}

/** @param {Element} scrollView @param {Element} startElement */
function showOneViewport(scrollView, startElement) {
  const walker = document.createTreeWalker(scrollView, NodeFilter.SHOW_ELEMENT);
  walker.currentNode = startElement;
  let remainingArea = innerWidth * innerHeight;
  do {
    /** @type {Element} */ (walker.currentNode).removeAttribute("data-deferred");
    remainingArea -= AREA_PER_ELEMENT_PX2;
  } while (remainingArea > 0 && walker.nextNode());
}
