// When an element is near the viewport, when it can be seen or is printed, and when its page's colours change.

export interface Watcher {
  near?(isNear: boolean): void;
  /** Called as printing starts, and again when it is over. */
  print?(isPrinting: boolean): void;
  seen?(visible: boolean): void;
  restyle(): void;
}

const watched = new Map<Element, Watcher & { inView: boolean }>();
let observers: IntersectionObserver[] | null = null;

/** One set of observers serves every element, and none of them polls. */
function observe(): IntersectionObserver[] {
  const tell = (watcher?: Watcher & { inView: boolean }): void => watcher?.seen?.(watcher.inView && !document.hidden);
  const restyle = (): void => {
    for (const watcher of watched.values()) watcher.restyle();
  };
  document.addEventListener("visibilitychange", () => watched.forEach(tell));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
  matchMedia("(forced-colors: active)").addEventListener("change", restyle);
  for (const type of ["beforeprint", "afterprint"])
    addEventListener(type, () => {
      for (const watcher of watched.values()) watcher.print?.(type === "beforeprint");
    });
  // Blogs switch theme by a class or attribute at the top, and often fade to it.
  const roots: EventTarget[] = [document.documentElement, document.body].filter(Boolean);
  for (const root of roots) new MutationObserver(restyle).observe(root as Node, { attributes: true });
  document.addEventListener("transitionend", ({ target }) => target && roots.includes(target) && restyle());

  const near = (entries: IntersectionObserverEntry[]): void => {
    for (const { target, isIntersecting } of entries) watched.get(target)?.near?.(isIntersecting);
  };
  const inView = (entries: IntersectionObserverEntry[]): void => {
    for (const { target, isIntersecting } of entries) {
      const watcher = watched.get(target);
      tell(watcher && Object.assign(watcher, { inView: isIntersecting }));
    }
  };
  return [new IntersectionObserver(near, { rootMargin: "400px" }), new IntersectionObserver(inView)];
}

export function watch(element: Element, watcher: Watcher): void {
  observers ??= observe();
  watched.set(element, { ...watcher, inView: false });
  for (const observer of observers) observer.observe(element);
}

export function unwatch(element: Element): void {
  watched.get(element)?.seen?.(false);
  watched.delete(element);
  for (const observer of observers ?? []) observer.unobserve(element);
}

/** Whether a computed colour is dark, or `null` if it is see-through or in a notation that says otherwise. */
export function isDark(colour: string): boolean | null {
  const [a = 0, b = 0, c = 0, alpha = 1] = colour.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];
  if (alpha < 0.5) return null;
  if (/^(ok)?l(ab|ch)/.test(colour)) return a < (colour.startsWith("ok") ? 0.58 : 50);
  return 0.3 * a + 0.59 * b + 0.11 * c < (colour.startsWith("color") ? 0.5 : 128);
}

/** The host page's scheme: what it declares, or else what lies behind the element, or else the reader's preference. */
export function isOnDark(element: Element): boolean {
  const { colorScheme } = getComputedStyle(element);
  const [light, dark] = [colorScheme.includes("light"), colorScheme.includes("dark")];
  if (dark && !light) return true;
  for (
    let node: Element | null | undefined = element;
    node;
    node = node.parentElement ?? (node.getRootNode() as ShadowRoot).host
  ) {
    const behind = isDark(getComputedStyle(node).backgroundColor);
    if (behind !== null) return behind;
  }
  return (dark || !light) && matchMedia("(prefers-color-scheme: dark)").matches;
}
