import type * as Full from "../../generated/quadlife-engine";
import type { RaceCalls } from "../../shared/protocol/calls";
import { lifeError } from "../../shared/protocol/errors";
import type { Session } from "../session";
import type { Guest } from "./guest";

const MEMORY_LIMIT = 2 ** 27;

export function raceCalls<B extends Full.Board>(
  session: Session<B, Full.Pattern>,
  Universe: typeof Full.Universe,
  guest: Guest,
): RaceCalls {
  let lap: { universe: Full.Universe; start: bigint; goal: bigint } | null = null;
  const free = (): void => {
    lap?.universe.free();
    lap = null;
  };
  session.onClose(free);
  return {
    startLap(source, rule, engine, generations, untimed) {
      free();
      const universe = new Universe(session.kit.read(source, rule, MEMORY_LIMIT), engine, MEMORY_LIMIT);
      const start = universe.generation() + untimed;
      lap = { universe, start, goal: start + generations };
    },
    lap(millis, isHelped) {
      if (!lap) throw lifeError("memory", "the engine stopped unexpectedly");
      if (lap.universe.generation() < lap.start) {
        lap.universe.seek(lap.start, millis, isHelped);
        return { millis: 0, generations: 0n, finish: null };
      }
      // An author is not charged for our reading of the cells.
      const clock = (): number => guest.author?.millis ?? performance.now();
      const [{ universe, start, goal }, began] = [lap, clock()];
      universe.seek(goal, millis, isHelped);
      const progress = { millis: clock() - began, generations: universe.generation() - start };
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
