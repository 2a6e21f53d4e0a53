// The page as the browser shows it, written back as HTML, in parts of about a million characters.
//
// Open shadow roots take the place of their hosts' children. What computed styles hide is marked
// with an inline style, so that the converter's own rules for hidden content apply to it.
() => {
  const PART = 1 << 20;
  const HIDE = ' style="display:none"';
  const names = (list) => new Set(list.split(" "));
  const VOID = names("area base br col embed hr img input link meta param source track wbr");
  const RAW = names("script style");
  const UNREAD = names("iframe noembed noframes noscript template");
  // These have no box of their own, or no styles that tell whether they are seen.
  const UNSTYLED = names("html head body title base meta link script style source track area " +
    "annotation annotation-xml");

  const parts = [];
  let part = "<!DOCTYPE html>";
  const write = (text) => {
    part += text;
    if (part.length >= PART) {
      parts.push(part.toWellFormed());
      part = "";
    }
  };
  const escape = (text) => text.replace(/[&<"]/g, (char) => `&#${char.charCodeAt(0)};`);

  // A form's fields hide its properties by name, so they are read through the prototypes.
  const getter = (type, name) => {
    const { get } = Object.getOwnPropertyDescriptor(type.prototype, name);
    return (node) => get.call(node);
  };
  const childNodes = getter(Node, "childNodes");
  const localName = getter(Element, "localName");
  const attributes = getter(Element, "attributes");
  const shadowRoot = getter(Element, "shadowRoot");

  const shownChildren = (element) => {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length ? assigned : childNodes(shadowRoot(element) ?? element);
  };

  // Some sites keep the whole body invisible until a font or an experiment has loaded.
  const isVeiled = !!document.body && getComputedStyle(document.body).visibility !== "visible";

  const startTag = (element, name, style, isHidden) => {
    let tag = `<${name}`;
    for (const { name: key, value } of attributes(element)) {
      const isOverruled = key === "hidden" && style && style.display !== "none";
      if (isOverruled && value !== "until-found") continue;
      if (!(isHidden && key === "style")) tag += ` ${key}="${escape(value)}"`;
    }
    return `${tag}${isHidden ? HIDE : ""}>`;
  };

  // An entry is an end tag, or a node with what its ancestors did to it.
  const pending = [{ node: document.documentElement }];
  while (pending.length) {
    const { endTag, node, inHidden, inInvisible } = pending.pop();
    if (endTag) {
      write(endTag);
    } else if (node instanceof Text) {
      write(inInvisible ? `<span${HIDE}>${escape(node.data)}</span>` : escape(node.data));
    } else if (node instanceof Element) {
      const name = localName(node);
      const style = inHidden || UNSTYLED.has(name) ? null : getComputedStyle(node);
      // Visibility is inherited and a child may undo it, so it is applied to the leaves.
      const isInvisible = !!style && !isVeiled && style.visibility !== "visible";
      const isLeaf = VOID.has(name) || name === "textarea";
      const isFolded = style?.contentVisibility === "hidden" && node.hidden !== "until-found";
      const isHidden = style?.display === "none" || isFolded || (isInvisible && isLeaf);
      write(startTag(node, name, style, isHidden));
      if (VOID.has(name)) continue;
      if (name === "pre" || name === "textarea") write("\n"); // a parser drops the first one
      pending.push({ endTag: `</${name}>` });
      if (RAW.has(name)) {
        write(node.textContent.replace(/<(?=\/script|\/style|!--)/gi, "\\u003c"));
      } else if (!UNREAD.has(name)) {
        const children = shownChildren(node);
        const state = { inHidden: inHidden || isHidden, inInvisible: isInvisible && !isHidden };
        for (let at = children.length - 1; at >= 0; at--) {
          pending.push({ node: children[at], ...state });
        }
      }
    }
  }
  parts.push(part.toWellFormed());
  return parts;
}
