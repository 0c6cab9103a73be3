import { newGesture } from "../../../element/controller/remote-board";
import { html } from "../../../element/dom";
import { sentence } from "../../../shared/protocol/errors";
import type { Studio } from "../studio";
import { field, form, section } from "./panel";

export async function aboutPanel({ controller }: Studio, close: () => void, closed: AbortSignal): Promise<Node[]> {
  const about = await controller.read((call) => call("about"));
  const name = html("input", { value: about.name, placeholder: "Untitled", autocomplete: "off", "data-focus": true });
  const author = html("input", { value: about.author, autocomplete: "off" });
  const comments = html("textarea", { rows: 8, class: "comments", title: "Notes, and any viewer script in [[ ]]" });
  comments.value = about.comments.join("\n");
  const [id, gesture] = [controller.status?.id, newGesture()];
  const save = (): void => {
    if (controller.status?.id !== id) return;
    const lines = comments.value.trim() ? comments.value.trimEnd().split("\n") : [];
    const describe = { name: name.value, author: author.value, comments: lines };
    // What was said of a half-typed script may no longer hold.
    controller.notice.clear("note");
    controller.notice.reportIfFails(controller.adjust({ describe }, gesture));
  };
  controller.events.on("state", () => controller.status?.id !== id && close(), closed);
  const fields = form(
    close,
    field("Name", name),
    field("Author", author),
    field("Comments", comments),
    html("button", { class: "primary", title: "These are kept with the board" }, "Done"),
  );
  fields.classList.add("about");
  // As it is typed, so that no way of leaving loses it. All of it is one undo step.
  fields.addEventListener("input", save);
  const warnings = (controller.visit?.warnings ?? []).map((warning) => html("p", {}, sentence(warning)));
  return [fields, ...(warnings.length > 0 ? [section("When it was read", ...warnings)] : [])];
}
