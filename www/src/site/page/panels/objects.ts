import type { Controller } from "../../../element/controller/controller";
import { html } from "../../../element/dom";
import type { Tally } from "../../../generated/types";
import { thumbnail } from "./thumbnail";

/** A kind of object's picture, name and apgcode, for a row of a census. */
export function described(controller: Controller, { apgcode, name }: Pick<Tally, "apgcode" | "name">): Node[] {
  return [
    thumbnail(controller, async () => (apgcode ? { kind: "text", data: apgcode } : null)),
    html("span", {}, html("b", {}, name ?? apgcode), " ", name && apgcode && html("small", {}, apgcode)),
  ];
}
