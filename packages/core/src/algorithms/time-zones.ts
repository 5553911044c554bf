import { DAY_MS } from '../input/duration.js';

/** A zone's offset from UTC through one UTC day: `before` up to `changesAt`, and `after` from then on. */
interface Day {
  readonly before: number;
  readonly after: number;
  readonly changesAt: number;
}

/** Over all zones. Windows only ever ask about the days around a few years' boundaries. */
const MAX_DAYS = 100_000;

const zones = new Map<string, TimeZone>();
let daysKept = 0;

/** A zone's clocks. Asking `Intl` takes microseconds, so what it says of each day is kept. */
export class TimeZone {
  readonly #format: Intl.DateTimeFormat;
  readonly #days = new Map<number, Day>();

  private constructor(timeZone: string) {
    const numeric = 'numeric';
    const fields = { year: numeric, month: numeric, day: numeric, hour: numeric, minute: numeric } as const;
    this.#format = new Intl.DateTimeFormat('en-US', { ...fields, second: numeric, hourCycle: 'h23', timeZone });
  }

  /** Throws a `RangeError` for an unknown zone. */
  static named(timeZone: string): TimeZone {
    const name = timeZone.toLowerCase();
    if (!zones.has(name)) zones.set(name, new TimeZone(timeZone));
    return zones.get(name) as TimeZone;
  }

  /** What the zone's clocks show at an instant, as if that reading were UTC. */
  wallTime(instant: number): number {
    const number = Math.floor(instant / DAY_MS);
    const day = this.#days.get(number) ?? this.#learn(number);
    return instant + (instant < day.changesAt ? day.before : day.after);
  }

  #learn(number: number): Day {
    const [start, end] = [number * DAY_MS, (number + 1) * DAY_MS];
    const [before, after] = [this.#offsetAt(start), this.#offsetAt(end)];
    const changesAt = before === after ? end : firstWhen(start, end, (instant) => this.#offsetAt(instant) === after);
    if (++daysKept > MAX_DAYS) {
      for (const zone of zones.values()) zone.#days.clear();
      daysKept = 1;
    }
    const day = { before, after, changesAt };
    this.#days.set(number, day);
    return day;
  }

  #offsetAt(instant: number): number {
    const part = Object.fromEntries(
      this.#format.formatToParts(instant).map(({ type, value }) => [type, Number(value)]),
    );
    const millisecond = new Date(instant).getUTCMilliseconds();
    return Date.UTC(part.year, part.month - 1, part.day, part.hour, part.minute, part.second, millisecond) - instant;
  }
}

/** Bisects for the first instant that passes a test, which `from` fails and `to` passes. */
export function firstWhen(from: number, to: number, passes: (instant: number) => boolean): number {
  let [early, late] = [from, to];
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2);
    if (passes(middle)) late = middle;
    else early = middle;
  }
  return late;
}
