// Brings what is on the page into line with newly drawn HTML. Widgets, live regions and forms all use it.
// Patching instead of replacing keeps the focus, and lets only new things animate.

const summaryOf = (node) => (node.nodeName === "DETAILS" ? node.firstChild.textContent : "");
// What was typed or ticked never passes to another field.
const fieldOf = (node) => (node.hasAttribute?.("name") ? `${node.getAttribute("name")}=${node.getAttribute("value")}` : summaryOf(node));
const keyOf = (node) => `${node.nodeName}:${node.dataset?.key ?? fieldOf(node)}`;
const isAlert = (node) => node?.classList?.contains("tt-alert"); // panel.js puts it there

// A child is kept if `wanted` has one with its tag and key. The nodes of `wanted` are used up.
export function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes].filter((node) => !isAlert(node));
  const pairs = [...wanted.childNodes].map((next) => {
    const key = keyOf(next);
    const index = spare.findIndex((old) => keyOf(old) === key);
    return [index < 0 ? null : spare.splice(index, 1)[0], next];
  });
  spare.forEach((old) => old.remove());
  let here = parent.firstChild;
  for (const [old, next] of pairs) {
    if (old) patch(old, next);
    if (isAlert(here)) here = here.nextSibling;
    if (old && old === here) here = here.nextSibling;
    else parent.insertBefore(old ?? next, here);
  }
}

export function patch(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  if (old.nodeName === "DETAILS") next.open = old.open; // once drawn, only the reader folds it
  for (const { name } of [...old.attributes]) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.type === "range" && old !== document.activeElement) old.value = next.getAttribute("value");
  patchChildren(old, next);
}
