import { render } from "quadlife/render";

export default {
  data: { permalink: "card.png", eleventyExcludeFromCollections: true },
  /** @returns {Promise<Buffer>} */
  render: async () =>
    Buffer.from(
      await render({ pattern: "acorn", gen: 400, overlay: "regions", width: 600, height: 315, ratio: 2, zoom: 3 }),
    ),
};
