/** Returns a function that calls `action` after `millis`, once, however often it is called meanwhile. */
export function throttled(millis: number, action: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      action();
    }, millis);
  };
}
