// The table of objects, and the way from a row to each of its objects.

import { html, setText, textButton } from "../../../element/dom";
import { grouped } from "../../../element/numbers";
import type { Census, Rect, Tally } from "../../../generated/types";
import type { Studio } from "../studio";
import type { Timing } from "../timing";
import { described } from "./objects";
import { row } from "./panel";

/** The rest are summed up in a line. */
const MOST_ROWS = 200;

/** There, the sheet lies over the board. */
const NARROW = "(max-width: 700px)";

function isSame(a: Rect | null | undefined, b: Rect | null | undefined): boolean {
  return Boolean(a && b && a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height);
}

export class CensusTable {
  /** The object that a row last went to. */
  #visited: Rect | undefined;

  constructor(
    private readonly studio: Studio,
    private readonly timing: Timing,
  ) {}

  /** Whether the selection is one that a row made. */
  get isVisiting(): boolean {
    return this.studio.visited !== undefined;
  }

  show({ generation, tallies, withoutShips }: Census, close: () => void): Node[] {
    const [{ studio }, { controller }] = [this, this.studio];
    const reveal = (): unknown => matchMedia(NARROW).matches && close();
    const whence = (): void => {
      close();
      this.timing.goToOrigin(this.#visited);
    };
    const fitAsh = (): void => {
      reveal();
      if (withoutShips) studio.flyTo(withoutShips);
    };
    const origin = textButton("Where from?", "Go to when the chosen object formed (W)", whence, {
      hidden: !this.isVisiting,
    });
    const rowOf = (tally: Tally): HTMLElement => {
      const count = html("i", {}, grouped(tally.count));
      const visitNext = (): void => {
        const next = (tally.places.findIndex((place) => isSame(place, this.#visited)) + 1) % tally.places.length;
        // A selection that someone made may be what is being counted.
        const keepsSelection = Boolean(studio.tools?.selection) && !this.isVisiting;
        const place = tally.places[next] as Rect;
        this.#visited = place;
        setText(count, `${next + 1} of ${grouped(tally.count)}`);
        origin.hidden = false;
        reveal();
        controller.notice.reportIfFails(studio.visit(place, keepsSelection));
      };
      const button = textButton("", "Fly to each of these in turn", visitNext);
      button.append(...described(controller, tally), " ", count);
      return html("li", {}, button);
    };
    const total = tallies.reduce((sum, { apgcode, count }) => sum + (apgcode ? count : 0), 0);
    const cut =
      tallies.length > MOST_ROWS ? ` The commonest ${MOST_ROWS} of ${grouped(tallies.length)} kinds are shown.` : "";
    return [
      html(
        "p",
        { class: "soft" },
        `${grouped(total)} object${total === 1 ? "" : "s"} at generation ${grouped(generation)}.${cut}`,
      ),
      row(
        textButton("Fit the ash", "Fit all but the ships that have escaped", fitAsh, { hidden: !withoutShips }),
        origin,
      ),
      html("ul", { class: "objects", "aria-label": "Census" }, ...tallies.slice(0, MOST_ROWS).map(rowOf)),
    ];
  }
}
