// Imported first, so that the page's element never starts an embed's worker.

import { fullBuild, useBuild } from "../../element/worker";
import { locate } from "../../shared/engine/release";

useBuild(() => fullBuild(locate("page-worker.js", new URL("page-worker.js", import.meta.url))));
