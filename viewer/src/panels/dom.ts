// Everything that a scene names reaches the page through these, as text.

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

export function inputById(id: string): HTMLInputElement {
  return byId(id) as HTMLInputElement;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that it can be selected and copied while the game runs. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function onClick(id: string, act: () => void): void {
  byId(id).addEventListener("click", act);
}
