// The engines that the host page's own script has defined. Nothing else can add one.

import type { EngineDefinition } from "../shared/guest/types";
import { lifeError } from "../shared/protocol/errors";
import { Emitter } from "./controller/events";
import { settled } from "./controller/queue";
import type { SharedWorker } from "./controller/remote";
import { engineNamed, isBuiltIn } from "./controller/settings";
import { onDemand } from "./files";
import type * as Script from "./on-demand/guest";
import { filesFor, fullBuild, sharedWorker } from "./worker";

const script = onDemand<typeof Script>("quadlife-guest.js");

/** Each gives every board that joins it a worker of its own. */
export const ownEngines = new Map<string, SharedWorker>();

const sources = new Map<string, EngineDefinition>();

/** Where an author's engine has its code, for slow motion's listing. */
export function sourceOfEngine(name: string): EngineDefinition | undefined {
  return sources.get(name);
}

export const definitions = new Emitter<{ defined: string }>();

export function define(given: string, { src, code }: Partial<EngineDefinition> = {}): void {
  const name = engineNamed(String(given));
  if (!/^[a-z][\w-]{0,39}$/.test(name) || isBuiltIn(name) || name === "threads")
    throw lifeError("argument", "an engine's name must be one word, and not that of a built-in engine");
  if ((typeof code === "string") === Boolean(src)) throw lifeError("argument", "an engine needs either src or code");
  // On a server there is no document, and no board to run it.
  const definition = src
    ? { src: new URL(src, globalThis.document?.baseURI ?? "file:").href }
    : { code: code as string };
  sources.set(name, definition);
  ownEngines.set(name, {
    async join(user) {
      const files = filesFor(fullBuild());
      return (await script()).join(user, name, definition, files);
    },
    // If the script never came, there is no worker to leave.
    leave: (user) => settled(script().then(({ leave }) => leave(user))),
  });
  definitions.emit("defined", name);
}

/** A name that nobody knows is given until the page has loaded, since a later script may define it. */
export async function workerFor(engine: string): Promise<SharedWorker> {
  if (!isBuiltIn(engine) && !ownEngines.has(engine) && document.readyState !== "complete") {
    await new Promise((resolve) => {
      addEventListener("load", resolve);
      definitions.on("defined", (name) => name === engine && resolve(name));
    });
  }
  return ownEngines.get(engine) ?? sharedWorker;
}
