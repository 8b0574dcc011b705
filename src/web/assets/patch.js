// Brings a part of the page up to date in place, so that the focus and a screen reader's position survive.

/** A node is reused only for one with the same identity. A button keeps its action, or a second press would
 * do what nobody chose. A stone keeps its point, so that a move redraws no other.
 * @param {Node} node */
function identity(node) {
  const key = node instanceof Element && (node.getAttribute("data-action") ?? node.getAttribute("transform"));
  return `${node.nodeName} ${key}`;
}

/** Makes `shown` equal to `wanted`, whose children it may take. @param {Node} shown @param {Node} wanted */
export function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) {
    return;
  }
  if (!(shown instanceof Element && wanted instanceof Element)) {
    shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    // Whether details are unfolded is the user's choice.
    if (!wanted.hasAttribute(name) && name !== "open") {
      shown.removeAttribute(name);
    }
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) {
      shown.setAttribute(name, value);
    }
  }
  const after = Array.from(wanted.childNodes);
  const staying = new Set(after.map(identity));
  const before = Array.from(shown.childNodes);
  before.filter((old) => !staying.has(identity(old))).forEach((old) => old.remove());
  let old = shown.firstChild;
  for (const child of after) {
    if (old && identity(old) === identity(child)) {
      patch(old, child);
      old = old.nextSibling;
    } else {
      shown.insertBefore(child, old);
    }
  }
  Array.from(shown.childNodes)
    .slice(after.length)
    .forEach((surplus) => surplus.remove());
}
