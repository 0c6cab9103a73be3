import { html, setText, textButton } from "../../element/dom";
import { sentence } from "../../element/numbers";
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
  const { widget, call } = studio;
  const named = await call("namedRules");
  const input = html("input", {
    value: studio.frame?.rule,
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
  const explain = async (): Promise<void> => {
    try {
      const rule = await call("canonicalRule", input.value);
      const name = named.find(([, known]) => known === rule.split(":")[0])?.[0];
      say(`${rule}${name ? `, known as ${name}` : ""}.`, true);
    } catch (error) {
      say(sentence(messageOf(error)), false);
    }
  };
  const apply = (): void => {
    const change = async (): Promise<void> => {
      await call("begin");
      await widget.loader.setRule(input.value);
      await widget.loader.chooseEngine().catch((error) => widget.report(error));
    };
    const grid = (): string | undefined => studio.frame?.rule.split(":")[1];
    const before = grid();
    widget.edit(change).then(
      () => {
        if (grid() && grid() !== before) widget.fit();
        close();
      },
      (error) => say(sentence(messageOf(error)), false),
    );
  };
  const rewrite = (change: (rule: string, grid: string) => string) => (): void => {
    const [rule = "", grid] = input.value.split(":");
    input.value = change(rule, grid ? `:${grid}` : "");
    apply();
  };
  input.addEventListener("input", explain);
  explain();

  const rules = named.map(([name = "", rule = ""]) => {
    const button = textButton(
      name,
      `Use ${rule}`,
      rewrite((_, grid) => rule + grid),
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
            rewrite((rule) => rule + grid),
          ),
        ),
      ),
    ),
    section("Known rules", html("div", { class: "rules" }, ...rules)),
  ];
}
