// What a stage's user is holding down: keys, buttons on the screen, and the pointer.

/** Keys go by their place on the keyboard. The arrows stand for W, A, S and D. */
const ALIASES: Partial<Record<string, string>> = {
  ArrowUp: "W",
  ArrowLeft: "A",
  ArrowDown: "S",
  ArrowRight: "D",
  Equal: "+",
  Minus: "−",
};
export const KEYS = new Set("W A S D Space Q E T G F Z R P + −".split(" "));

export function keyOf(event: KeyboardEvent): string | null {
  const key = ALIASES[event.code] ?? event.code.replace(/^Key/, "");
  return KEYS.has(key) && !event.ctrlKey && !event.metaKey && !event.altKey ? key : null;
}

export class Controls {
  readonly #held = new Set<string>();
  /** A tap counts until the next step, however short it was. */
  readonly #tapped = new Set<string>();

  /** `onPress` hears of each key as it goes down. "Click" is the pointer's. */
  constructor(
    root: HTMLElement,
    private readonly onPress: (key: string) => void,
  ) {
    root.addEventListener("keydown", (event) => {
      const key = keyOf(event);
      if (key === null || (key === "Space" && event.target !== root)) return;
      event.preventDefault();
      if (!event.repeat) this.press(key);
    });
    root.addEventListener("keyup", (event) =>
      this.#held.delete(ALIASES[event.code] ?? event.code.replace(/^Key/, "")),
    );
    root.addEventListener("blur", () => {
      this.#held.clear();
    });

    const keyAt = (event: Event): string | undefined => (event.target as HTMLElement).dataset.key;
    root.addEventListener("pointerdown", (event) => {
      const key = keyAt(event);
      if (key === undefined || event.button !== 0) return;
      // The stage takes the focus, not the button, so that Space goes on jumping.
      event.preventDefault();
      root.focus({ preventScroll: true });
      (event.target as HTMLElement).setPointerCapture(event.pointerId);
      if (key !== "Click" || event.pointerType === "mouse" || root.classList.contains("played"))
        this.press(key);
    });
    root.addEventListener("lostpointercapture", (event) => this.#held.delete(keyAt(event) ?? ""));
    root.addEventListener("click", (event) => {
      // From a keyboard or a screen reader, which has no pointer to go down.
      const key = keyAt(event);
      if (key === undefined || event.detail !== 0) return;
      this.press(key);
      this.#held.delete(key);
    });
    root.addEventListener("contextmenu", (event) => {
      if (keyAt(event) !== undefined) event.preventDefault();
    });
  }

  press(key: string): void {
    this.#held.add(key);
    this.#tapped.add(key);
    this.onPress(key);
  }

  isDown(key: string): boolean {
    return this.#held.has(key) || this.#tapped.has(key);
  }

  /** -1, 0 or 1. */
  axis(less: string, more: string): number {
    return Number(this.isDown(more)) - Number(this.isDown(less));
  }

  endStep(): void {
    this.#tapped.clear();
  }
}
