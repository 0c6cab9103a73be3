// The playground's code, kept in this browser. A button that replaces what the reader typed sets that aside first.

const KEY = "quadlife playground";

interface Drafts {
  /** What the box holds. */
  code: string;
  /** Whether the reader typed that, or else a button put it there. */
  isTyped: boolean;
  /** What the reader typed and has had replaced, latest last. */
  setAside: string[];
}

export class Code {
  #drafts: Drafts;

  constructor(
    private readonly box: HTMLTextAreaElement,
    /** Brings back the reader's own code. It shows while there is any to bring back. */
    private readonly backButton: HTMLElement,
  ) {
    this.#drafts = { code: box.value, isTyped: false, setAside: [] };
    // Only the reader's own code comes back. A bug that a button put there would be a riddle on the next visit.
    const stored = this.#stored();
    this.#show(stored.isTyped ? stored : { ...stored, code: box.value });
    box.addEventListener("input", () => this.#keep({ code: box.value, isTyped: true }));
  }

  #stored(): Drafts {
    try {
      return { ...this.#drafts, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
    } catch {
      // Where storage is forbidden, drafts last as long as the tab.
      return this.#drafts;
    }
  }

  #show(drafts: Drafts): void {
    this.#drafts = drafts;
    if (this.box.value !== drafts.code) this.box.value = drafts.code;
    this.backButton.hidden = drafts.setAside.length === 0;
  }

  #keep({ code, isTyped, setAside = this.#drafts.setAside }: Omit<Drafts, "setAside"> & Partial<Drafts>): void {
    // Another tab may have stored drafts that this one has never seen.
    const stored = this.#stored();
    const known = [this.#drafts.code, ...this.#drafts.setAside];
    const others = [...stored.setAside, ...(stored.isTyped ? [stored.code] : [])].filter((one) => !known.includes(one));
    this.#show({ code, isTyped, setAside: [...new Set([...others, ...setAside])].filter((one) => one !== code) });
    try {
      localStorage.setItem(KEY, JSON.stringify(this.#drafts));
    } catch {
      // As above.
    }
  }

  get #typed(): string[] {
    return this.#drafts.isTyped ? [this.#drafts.code] : [];
  }

  get canGoBack(): boolean {
    return !this.#drafts.isTyped && !this.backButton.hidden;
  }

  replace(code: string): void {
    if (code !== this.#drafts.code)
      this.#keep({ code, isTyped: false, setAside: [...this.#drafts.setAside, ...this.#typed] });
  }

  /** Pressed again and again, it goes round all that the reader has typed. */
  goBack(): void {
    const setAside = [...this.#typed, ...this.#drafts.setAside];
    this.#keep({ code: setAside.pop() as string, isTyped: true, setAside });
  }
}
