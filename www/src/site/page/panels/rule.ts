import { Queue } from "../../../element/controller/queue";
import { html, setText, textButton } from "../../../element/dom";
import type { NamedRule, RuleParts } from "../../../generated/types";
import { messageOf, sentence } from "../../../shared/protocol/errors";
import { filePicker } from "../files";
import type { Studio } from "../studio";
import { Arrangements } from "./arrangements";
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
  const parse = (text: string): Promise<RuleParts> => controller.ask("parseRule", studio.ruleFiles.inFull(text));
  const history = html("input", { type: "checkbox", title: "Record where cells have lived, and allow marks" });
  const historyToggle = html("label", { class: "toggle" }, history, "Keep a history, and marks");
  const describe = (parts: RuleParts): void => {
    const { rule, grid, name, states, otherHistory } = parts;
    say(`${rule}${grid}${name ? `, known as ${name}` : ""}${states > 2 ? `, with ${states} states` : ""}.`, true);
    [history.checked, historyToggle.hidden] = [states > 2, otherHistory === null];
    arrangements.show(parts);
  };
  const explain = (): Promise<void> => parse(input.value).then(describe, refuse);
  const apply = async (then: () => unknown = close): Promise<void> => {
    const grid = (): string => JSON.stringify(controller.status?.grid ?? null);
    const before = grid();
    try {
      studio.ensureBoard();
      await controller.setRule(studio.ruleFiles.inFull(input.value));
      if (controller.status?.grid && grid() !== before) controller.viewpoint.fit();
      await then();
    } catch (error) {
      refuse(error);
    }
  };
  /** Each waits for the last, since it starts from that one's rule. */
  const changes = new Queue();
  /** Changes one part of what is typed, and applies it. */
  const rewrite = (change: (parts: RuleParts) => string | Promise<string>, then?: () => unknown) => (): Promise<void> =>
    changes
      .run(async () => {
        // If what is typed is no rule, the board's own gives the other part.
        input.value = await change(await parse(input.value).catch(() => parse(studio.rule)));
        await apply(then);
      })
      .catch(refuse);
  const arrangements = new Arrangements((...choice) =>
    rewrite(({ rule, grid }) => controller.ask("rearrangeRule", rule + grid, ...choice), explain)(),
  );
  history.addEventListener(
    "change",
    rewrite(({ rule, otherHistory, grid }) => (otherHistory ?? rule) + grid, explain),
  );
  input.addEventListener("input", explain);
  explain();

  const ruleButton = ({ name, rule }: NamedRule): HTMLElement => {
    const keepingHistory = async (): Promise<string> => {
      const { states, otherHistory } = await parse(rule);
      return (controller.status?.isHistory && states === 2 && otherHistory) || rule;
    };
    const button = textButton(
      name,
      `Use ${rule}`,
      rewrite(async ({ grid }) => (await keepingHistory()) + grid),
    );
    button.append(html("small", {}, rule));
    return button;
  };
  const file = filePicker(studio, close, ".rule");
  const opener = textButton(
    "Open a .rule file",
    "Run this board, or the pattern that asked for it, by a rule table",
    () => file.click(),
  );
  const shelf = (family: string | null): HTMLElement => {
    const buttons = named.filter((rule) => rule.family === family).map(ruleButton);
    const more = family === "Rule tables" ? [opener, file] : [];
    return section(family ?? "Two states", html("div", { class: "rules" }, ...buttons, ...more));
  };
  return [
    form(
      () => apply(),
      field("Rule, with any grid", input),
      html("button", { class: "primary", title: "Use this rule from now on" }, "Apply"),
    ),
    verdict,
    historyToggle,
    arrangements.element,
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
    ...[...new Set(named.map(({ family }) => family))].map(shelf),
  ];
}
