/** Milliseconds for which a button lets clicks pass. It outlasts the gap of a slow double click. */
const settlingTime = 800;

/** These spend money or do what cannot be undone, so they settle wherever they appear. */
const weighty = ".approval button";

/**
 * Makes a button ignore the pointer for a moment if it has come to the pointer, not the pointer to it:
 * a click then was meant for what was there before. The keyboard is never held up.
 */
export function guardClicks(): void {
  const met = new WeakSet<Element>();
  let pointer: { x: number; y: number } | undefined;
  let aimedAt: Element | null | undefined;

  const underPointer = (): typeof aimedAt =>
    pointer && document.elementFromPoint(pointer.x, pointer.y)?.closest("button");
  const settle = (button: Element): void => {
    button.setAttribute("data-settling", "");
    setTimeout(() => {
      button.removeAttribute("data-settling");
      if (underPointer() === button) aimedAt = button;
    }, settlingTime);
  };
  const look = (): void => {
    const button = underPointer();
    if (button && button !== aimedAt) settle(button);
    aimedAt = button;
  };
  const point = ({ clientX: x, clientY: y }: PointerEvent): void => {
    if (pointer?.x === x && pointer.y === y) {
      look();
    } else {
      pointer = { x, y };
      aimedAt = underPointer();
    }
  };
  const forget = (): void => (pointer = undefined);

  const early = { capture: true, passive: true };
  addEventListener("pointermove", point, early);
  addEventListener("pointerdown", point, early);
  addEventListener("scroll", look, early);
  addEventListener("wheel", forget, early); // who scrolls is aiming
  document.documentElement.addEventListener("pointerleave", forget);
  new MutationObserver(() => {
    for (const button of document.querySelectorAll(weighty)) {
      if (!met.has(button)) settle(button);
      met.add(button);
    }
    look();
  }).observe(document.body, { childList: true, subtree: true });
}
