import { addHauls, Search } from "../../generated/quadlife-engine";
import type { SearchCalls } from "../../shared/protocol/calls";

/** A search has workers of its own, and its memory goes when they do. */
export function searchCalls(): SearchCalls {
  let search: Search | undefined;
  return {
    search(recipe, rule, firstSeed, count) {
      search ??= new Search(recipe, rule);
      return search.run(firstSeed, count);
    },
    addHauls,
  };
}
