import { cpus } from "node:os";
import { setTimeout } from "node:timers/promises";

const busyMillis = () => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);

/** A new browser window loads the browser's own pages, on the cores that a trial needs. Waits up to five seconds. */
export async function quiet() {
  for (let look = 0; look < 25; look++) {
    const before = busyMillis();
    await setTimeout(200);
    if (busyMillis() - before <= 40) return;
  }
}
