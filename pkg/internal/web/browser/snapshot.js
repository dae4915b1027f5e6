// @ts-check
// Writes a page as HTML that needs no style sheet and no script to say what a
// reader sees. A hidden element is marked, not removed, so that the extractor
// can tell a tab panel from a trap by the same rules as for any other page.

/**
 * @param {number} limit the most characters to return
 * @returns {string}
 */
function snapshot(limit) {
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }
  const inert = document.implementation.createHTMLDocument();
  const root = copy(document.documentElement, inert, true);
  const charset = inert.createElement("meta");
  charset.setAttribute("charset", "utf-8");
  (root.querySelector("head") ?? root).prepend(charset);
  return ("<!doctype html>\n" + root.outerHTML).slice(0, limit).toWellFormed();
}

/** What has had its effect, and would mislead if it were read again. */
const spent = "style, noscript, meta[charset], meta[http-equiv=content-type i], meta[http-equiv=refresh i]";

/**
 * @param {Element} element
 * @param {Document} inert a document in which nothing loads or runs
 * @param {boolean} inView false inside what is marked as hidden already
 * @returns {Element}
 */
function copy(element, inert, inView) {
  const twin = inert.importNode(element, false);
  if (element.matches("script, title")) {
    twin.textContent = element.textContent;
    return twin;
  }
  const style = getComputedStyle(element);
  const hidden = !element.matches("html, body, head, head *, math, math *") && isHidden(element, style, inView);
  if (hidden) twin.setAttribute("style", "display:none");
  // The extractor takes this id for a promise that a script will show the element.
  if (hidden && twin.getAttribute("id")?.startsWith("S:")) twin.removeAttribute("id");

  inView &&= !hidden;
  for (const child of drawnChildren(element)) {
    if (child instanceof Element && !child.matches(spent)) {
      twin.append(copy(child, inert, inView));
    } else if (child instanceof Text) {
      twin.append(child.data.trim() && isIllegible(element, style, inView) ? " " : child.data);
    }
  }
  return twin;
}

/**
 * @param {Element} element
 * @returns {Iterable<Node>} its children as they are laid out, through shadow roots
 */
function drawnChildren(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} inView
 * @returns {boolean} whether nothing in element can be seen
 */
function isHidden(element, style, inView) {
  if (style.display === "none") return true;
  if (style.contentVisibility === "hidden") return element.getAttribute("hidden") !== "until-found";
  // A formula's MathML is clipped away beside its drawing, and is the copy to keep.
  if (element.firstElementChild?.localName === "math" && element.childNodes.length === 1) return false;
  if (style.visibility !== "visible" && inView) {
    return ![...element.querySelectorAll("*")].some((inner) => inner.checkVisibility({ visibilityProperty: true }));
  }
  return isTransparent(style) || isClipped(style) || isOutOfSight(element, style);
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {boolean}
 */
function isTransparent(style) {
  const slidesInOnScroll = !isFloating(style) && style.transform !== "none" && parseFloat(style.transitionDuration) > 0;
  return (Number(style.opacity) < 0.05 || style.filter.includes("opacity(0)")) && !slidesInOnScroll;
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {boolean}
 */
function isFloating(style) {
  return style.position === "absolute" || style.position === "fixed";
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {boolean}
 */
function isClipped(style) {
  return (
    (isFloating(style) && /^rect\(([01]px,? ?){4}\)$/.test(style.clip)) ||
    /^(inset\((50|100)%\)|circle\(0(px|%)?[ )])/.test(style.clipPath) ||
    parseFloat(style.textIndent) <= -999
  );
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {boolean} whether element is squeezed to nothing, or is off the page
 */
function isOutOfSight(element, style) {
  if (style.display === "contents" || !element.getClientRects().length) return false;
  const box = element.getBoundingClientRect();
  const crops = style.display !== "inline" && style.overflow !== "visible";
  const scaled = style.transform !== "none" || style.scale !== "none";
  if ((crops && Math.min(box.width, box.height) <= 1) || (scaled && box.width === 0 && element.scrollWidth > 0)) return true;
  const moved = style.position !== "static" || scaled || parseFloat(style.marginLeft) < 0;
  const before = style.direction === "ltr" && box.right + scrollX < 0;
  return moved && (before || box.bottom + scrollY < 0 || (isFloating(style) && box.left > 4 * innerWidth));
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} inView
 * @returns {boolean} whether the text directly in element cannot be read
 */
function isIllegible(element, style, inView) {
  if ((inView && style.visibility !== "visible") || parseFloat(style.fontSize) < 2) return true;
  const ink = style.webkitTextFillColor;
  if (!isClear(ink)) return ink === paperOf(element);
  return !style.backgroundClip.includes("text") && !getComputedStyle(element.parentElement ?? element).backgroundClip.includes("text");
}

/**
 * @param {string} color
 * @returns {boolean}
 */
function isClear(color) {
  return /^rgba\(.*, 0\)$|\/ 0\)$/.test(color);
}

/**
 * @param {Element} element
 * @returns {string} the plain colour behind element, or "" if a picture may be there
 */
function paperOf(element) {
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    const style = getComputedStyle(at);
    if (style.backgroundImage !== "none") return "";
    if (!isClear(style.backgroundColor)) return style.backgroundColor;
    if (style.position !== "static") return "";
    if (at === document.documentElement && !style.colorScheme.includes("dark")) return "rgb(255, 255, 255)";
  }
  return "";
}
