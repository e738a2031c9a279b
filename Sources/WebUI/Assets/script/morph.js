// Patches the DOM to match new HTML. Matching elements are reused, which preserves focus, scroll position and running
// transitions.

/** @param {Node} node @returns {string} */
function getNodeKey(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-k") ?? ""}` : node.nodeName;
}

/**
 * @param {Element} parent
 * @param {ParentNode} template
 * @param {Node} preservedNode Is not removed, although `template` does not contain it.
 */
export function morphChildren(parent, template, preservedNode) {
  /** @type {Map<string, ChildNode[]>} */
  const unmatchedNodesByKey = new Map();
  for (const child of parent.childNodes) {
    if (child === preservedNode) continue;
    const nodesWithKey = unmatchedNodesByKey.get(getNodeKey(child));
    if (nodesWithKey) nodesWithKey.push(child);
    else unmatchedNodesByKey.set(getNodeKey(child), [child]);
  }
  const pairs = [...template.childNodes].map((templateNode) => ({
    templateNode,
    existingNode: unmatchedNodesByKey.get(getNodeKey(templateNode))?.shift(),
  }));
  // Remove unmatched nodes first, so that no reused element is moved and loses focus.
  for (const child of [...unmatchedNodesByKey.values()].flat()) child.remove();

  let nextNode = parent.firstChild;
  for (const { templateNode, existingNode } of pairs) {
    if (nextNode === preservedNode) nextNode = nextNode.nextSibling;
    if (existingNode === nextNode) nextNode = existingNode.nextSibling;
    else parent.insertBefore(existingNode ?? templateNode, nextNode);
    if (existingNode && !existingNode.isEqualNode(templateNode)) morphNode(existingNode, templateNode, preservedNode);
  }
}

/** @param {Node} node @param {Node} template @param {Node} preservedNode */
function morphNode(node, template, preservedNode) {
  if (!(node instanceof Element && template instanceof Element)) {
    node.nodeValue = template.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    const isFocusAttribute = name === "tabindex" && node === document.activeElement;
    if (!template.hasAttribute(name) && !isFocusAttribute) node.removeAttribute(name);
  }
  for (const { name, value } of template.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, template, preservedNode);
}
