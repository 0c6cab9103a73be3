// Imported first, so that the page's element never starts an embed's worker.

import { buildAt, useBuild } from "../element/worker";
import { locate } from "../engine/release";

const beside = (name: string): URL => locate(name, new URL(name, import.meta.url));

useBuild(() => buildAt(beside("page-worker.js"), beside("quadlife-studio_bg.wasm")));
