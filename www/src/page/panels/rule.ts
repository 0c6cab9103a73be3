import { sentence } from "../../controller/notice";
import { html, setText, textButton } from "../../element/dom";
import type { RuleParts } from "../../generated/types";
import { messageOf } from "../../protocol/errors";
import type { Studio } from "../studio";
import { field, form, row, section } from "./panel";

const GRIDS = {
  Unbounded: "",
  Torus: ":T128,96",
  Plane: ":P128,96",
  "Klein bottle": ":K128*,96",
  "Cross-surface": ":C128,96",
  Sphere: ":S96",
};

export async function rulePanel(studio: Studio, close: () => void): Promise<Node[]> {
  const { controller } = studio;
  const named = await controller.ask("namedRules");
  const input = html("input", {
    value: studio.rule,
    "data-focus": true,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-describedby": "rule-verdict",
  });
  const verdict = html("p", { id: "rule-verdict", class: "verdict", role: "status" });
  const say = (text: string, isValid: boolean): void => {
    setText(verdict, text);
    input.setAttribute("aria-invalid", String(!isValid));
  };
  const refuse = (error: unknown): void => say(sentence(messageOf(error)), false);
  const parse = (text: string): Promise<RuleParts> => controller.ask("parseRule", text);
  const explain = (): Promise<void> =>
    parse(input.value).then(
      ({ rule, grid, name }) => say(`${rule}${grid}${name ? `, known as ${name}` : ""}.`, true),
      refuse,
    );
  const apply = async (): Promise<void> => {
    const grid = (): string => JSON.stringify(controller.board.status?.grid ?? null);
    const before = grid();
    try {
      studio.ensureBoard();
      await controller.setRule(input.value);
      if (controller.board.status?.grid && grid() !== before) controller.viewpoint.fit();
      close();
    } catch (error) {
      refuse(error);
    }
  };
  /** Changes one part of what is typed, and applies it. */
  const rewrite = (change: (parts: RuleParts) => string) => async (): Promise<void> => {
    // If what is typed is no rule, the board's own gives the other part.
    input.value = change(await parse(input.value).catch(() => parse(studio.rule)));
    await apply();
  };
  input.addEventListener("input", explain);
  explain();

  const rules = named.map(({ name, rule }) => {
    const button = textButton(
      name,
      `Use ${rule}`,
      rewrite(({ grid }) => rule + grid),
    );
    button.append(html("small", {}, rule));
    return button;
  });
  return [
    form(
      apply,
      field("Rule, with any grid", input),
      html("button", { class: "primary", title: "Use this rule from now on" }, "Apply"),
    ),
    verdict,
    section(
      "Grid",
      row(
        ...Object.entries(GRIDS).map(([name, grid]) =>
          textButton(
            name,
            grid ? `Use the grid ${grid}` : "No edges",
            rewrite(({ rule }) => rule + grid),
          ),
        ),
      ),
    ),
    section("Known rules", html("div", { class: "rules" }, ...rules)),
  ];
}
