import type * as Full from "../../generated/quadlife-engine";
import type { RaceCalls } from "../../protocol/calls";
import { lifeError } from "../../protocol/errors";
import type { Session } from "../session";

const MEMORY_LIMIT = 2 ** 27;

export function raceCalls<B extends Full.Board>(
  session: Session<B, Full.Pattern>,
  Universe: typeof Full.Universe,
): RaceCalls {
  let lap: { universe: Full.Universe; start: bigint; goal: bigint } | null = null;
  const free = (): void => {
    lap?.universe.free();
    lap = null;
  };
  session.onClose(free);
  return {
    startLap(source, rule, engine, generations) {
      free();
      const universe = new Universe(session.kit.read(source, rule, MEMORY_LIMIT), engine, MEMORY_LIMIT);
      lap = { universe, start: universe.generation(), goal: universe.generation() + generations };
    },
    lap(millis, isHelped) {
      if (!lap) throw lifeError("memory", "the engine stopped unexpectedly");
      const [{ universe, start, goal }, began] = [lap, performance.now()];
      universe.seek(goal, millis, isHelped);
      const progress = { millis: performance.now() - began, generations: universe.generation() - start };
      if (universe.generation() < goal) return { ...progress, finish: null };
      // A macrocell file's text depends on nothing but the cells.
      const finish = {
        population: universe.population(),
        fingerprint: universe.toText("mc"),
        counters: universe.counters(),
      };
      return { ...progress, finish };
    },
  };
}
