/** A change may seem a little earlier than the last answer, whose time was only known so well. */
const slack = 10000;

/**
 * When each change was really made. Each is later than the one before it.
 *
 * A change carries the clock's error as it was last measured. That holds unless the clock has been set since, which
 * shows in a time that cannot be: before that measurement, or in the future. Then the present error is the better
 * guess.
 * @param {{at: string, clock: Clock}[]} changes Oldest first
 * @param {number} error How far the clock is behind now, in milliseconds
 * @param {number} now By that clock
 */
export function trueTimes(changes, error, now) {
  let previous = 0;
  return changes.map(({ at, clock }) => {
    const [earliest, latest] = [clock.seen - slack, now + error];
    const guesses = [...(clock.seen ? [clock.error] : []), error].map((shift) => Date.parse(at) + shift);
    const time = guesses.find((guess) => guess >= earliest && guess <= latest + slack) ?? clock.seen;
    previous = Math.max(Math.min(time || latest, latest), previous + 1);
    return new Date(previous).toISOString();
  });
}

/**
 * Unsent changes as this device's own screens take them. A time from a clock that ran ahead would outrank all that is
 * done until that time comes, so each change is put before the next one, and none in the future.
 * @template {{at: string}} T
 * @param {T[]} changes Oldest first
 * @param {number} now
 * @returns {T[]}
 */
export function withOrderedTimes(changes, now) {
  let next = now + 1;
  const newestFirst = [...changes].reverse().map((change) => {
    next = Math.min(Date.parse(change.at), next - 1);
    return { ...change, at: new Date(next).toISOString() };
  });
  return newestFirst.reverse();
}
