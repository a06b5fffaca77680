// Makes the page match a new view in place, so that the focus, typed text and a pressed button all survive.

const keyOf = (element) => `${element.nodeName} ${element.dataset.key ?? ""}`;
// Once it is on the page, whether a <details> is open is the player's business.
const isTheServers = (element, name) => !(name === "open" && element.nodeName === "DETAILS");

export function morph(element, wanted) {
  if (element.isEqualNode(wanted)) return;
  for (const { name } of [...element.attributes]) {
    if (!wanted.hasAttribute(name) && isTheServers(element, name)) element.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (element.getAttribute(name) !== value && isTheServers(element, name)) element.setAttribute(name, value);
  }
  morphChildren(element, wanted);
}

// All that goes is removed first, text included, since moving an element that stays would take the focus off it.
function morphChildren(parent, wanted) {
  const old = new Map();
  for (const child of parent.children) old.set(keyOf(child), [...(old.get(keyOf(child)) ?? []), child]);
  const pairs = [...wanted.childNodes].map((node) => [node.dataset && old.get(keyOf(node))?.shift(), node]);
  const staying = new Set(pairs.map(([kept]) => kept));
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const [kept, node] of pairs) {
    if (kept) morph(kept, node);
    if (kept && kept === next) next = next.nextSibling;
    else parent.insertBefore(kept ?? node, next);
  }
}
