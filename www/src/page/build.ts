// Imported first, so that the page's element never starts an embed's worker.

import { useBuild } from "../element/worker";

useBuild({
  worker: new URL("./page-worker.js", import.meta.url),
  wasm: new URL("./quadlife-studio_bg.wasm", import.meta.url),
});
