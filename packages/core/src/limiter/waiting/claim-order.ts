import { type Item, isSlots } from '../../model/request.js';

export const takesRoom = ({ role, cost }: Item): boolean => role === 'fit' && cost > 0;

export const ratesIn = (items: readonly Item[]): Item[] => items.filter((item) => takesRoom(item) && !isSlots(item));

const byKeyless = (one: Item, other: Item): number => Number(one.key === '') - Number(other.key === '');
const byName = (one: Item, other: Item): number => (one.terms.series < other.terms.series ? -1 : 1);
const byWidth = (one: Item, other: Item): number =>
  byKeyless(one, other) || one.terms.capacity - other.terms.capacity || byName(one, other);

/** In the order in which they are claimed: the narrowest first. */
export const slotsByWidth = (items: readonly Item[]): Item[] => items.filter(takesRoom).filter(isSlots).sort(byWidth);

/** An order that all callers share, whereas they can differ on which count is narrower. */
export const comesFirstForAll = (one: Item, other: Item): boolean => (byKeyless(one, other) || byName(one, other)) < 0;
