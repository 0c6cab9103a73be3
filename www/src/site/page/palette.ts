// The states that the pen can draw. It shows while someone draws in a rule that has more than two.

import { html, textButton } from "../../element/dom";
import { MARKER } from "../../generated/tables";
import type { Editing } from "./editing";
import type { Studio } from "./studio";

/** With more states than this, only the chosen one's name is written out. */
const MOST_NAMED = 7;

export function palette(studio: Studio, editing: Editing): HTMLElement {
  const { controller } = studio;
  const bar = html("div", { slot: "over", class: "palette", role: "group", "aria-label": "States", hidden: true });
  let buttons = new Map<number | undefined, HTMLElement>();
  /** What the buttons were made for. */
  let made = "";
  /** What they show. */
  let listed = "";

  const penButton = (
    pen: number | undefined,
    name: string,
    title: string,
    colour: string,
  ): [typeof pen, HTMLElement] => {
    const [button, swatch] = [textButton("", title, () => editing.choosePen(pen), { "aria-label": name }), html("i")];
    swatch.style.background = colour;
    button.append(swatch, html("small", {}, pen === MARKER ? "" : String(pen)), html("span", {}, name));
    return [pen, button];
  };
  const showChosen = (): void => {
    for (const [pen, button] of buttons) button.setAttribute("aria-pressed", String(pen === (editing.pen ?? 1)));
    buttons.get(editing.pen)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const make = async (wanted: string): Promise<void> => {
    const colours = controller.settings.recoloured(controller.viewpoint.palette);
    const states = await controller.read((call) => call("states", colours));
    if (wanted !== made || JSON.stringify(states) === listed) return;
    listed = JSON.stringify(states);
    buttons = new Map(
      states.map(({ name, colour }, state) => penButton(state, name, `State ${state}: ${name}`, colour)),
    );
    // The eraser draws that one.
    buttons.delete(0);
    if (controller.status?.isHistory) {
      const both = `linear-gradient(135deg, ${states[3]?.colour} 50%, ${states[4]?.colour} 50%)`;
      buttons.set(...penButton(MARKER, "Marking pen", "Marks and unmarks cells, and changes no cell's life", both));
    }
    bar.classList.toggle("brief", states.length > MOST_NAMED);
    bar.replaceChildren(...buttons.values());
    showChosen();
  };
  const show = (): void => {
    const { states = 2, isHistory, rule, id, revision } = controller.status ?? {};
    const { pen } = editing;
    // In two states, the plain pen does the same as state 1's.
    if (pen !== undefined && (pen === MARKER ? !isHistory : pen >= states || states === 2))
      editing.choosePen(undefined);
    else if (pen === undefined && states > 2) editing.choosePen(1);
    bar.hidden = states === 2 || editing.toolName !== "draw" || editing.isHolding;
    if (bar.hidden) return;
    const { background, cell } = controller.viewpoint.palette;
    const wanted = [id, revision, rule, states, background, cell].join();
    if (wanted === made) return;
    made = wanted;
    controller.notice.reportIfFails(make(wanted));
  };
  studio.onStatus(show);
  editing.addEventListener("change", () => {
    show();
    showChosen();
  });
  return bar;
}
