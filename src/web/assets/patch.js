// Brings a part of the page up to date in place, so that the focus and a screen reader's position survive.

/** Buttons are never reused for another action, or a second press would do what nobody chose.
 * @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-action")}` : node.nodeName;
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
  const [before, after] = [Array.from(shown.childNodes), Array.from(wanted.childNodes)];
  after.forEach((child, index) => {
    const old = before[index];
    if (!old) {
      shown.append(child);
    } else if (identity(old) === identity(child)) {
      patch(old, child);
    } else {
      old.replaceWith(child);
    }
  });
  before.slice(after.length).forEach((old) => old.remove());
}
