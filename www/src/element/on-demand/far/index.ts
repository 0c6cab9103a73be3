// quadlife-far.js: for boards that are far from view. Only a long post fetches it, and not at once.

export const release = RELEASE;
export { pack, unpack } from "./packing";
export { preview } from "./previews";
