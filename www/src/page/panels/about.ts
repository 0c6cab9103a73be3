import { sentence } from "../../controller/notice";
import { html } from "../../element/dom";
import type { Studio } from "../studio";
import { field, form, section } from "./panel";

export async function aboutPanel({ controller }: Studio, close: () => void, closed: AbortSignal): Promise<Node[]> {
  const about = await controller.read((call) => call("about"));
  const name = html("input", { value: about.name, placeholder: "Untitled", autocomplete: "off", "data-focus": true });
  const author = html("input", { value: about.author, autocomplete: "off" });
  const comments = html("textarea", { rows: 8, class: "comments", title: "Notes, and any viewer script in [[ ]]" });
  comments.value = about.comments.join("\n");
  const typed = (): string => JSON.stringify([name.value, author.value, comments.value]);
  const untouched = typed();
  // However the panel is closed, so that nothing typed is lost. Undo takes it back.
  closed.addEventListener("abort", () => {
    if (typed() === untouched) return;
    const lines = comments.value.trim() ? comments.value.trimEnd().split("\n") : [];
    controller.notice.reportIfFails(
      controller.adjust({ describe: { name: name.value, author: author.value, comments: lines } }),
    );
  });
  const fields = form(
    close,
    field("Name", name),
    field("Author", author),
    field("Comments", comments),
    html("button", { class: "primary", title: "Keep these with the board" }, "Save"),
  );
  fields.classList.add("about");
  const warnings = (controller.visits.current?.warnings ?? []).map((warning) => html("p", {}, sentence(warning)));
  return [fields, ...(warnings.length > 0 ? [section("When it was read", ...warnings)] : [])];
}
