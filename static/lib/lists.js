// Small helpers for lists and plain values.

/** @param {number[]} numbers */
export const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** @type {<T>(list: T[]) => T[]} */
export const unique = (list) => [...new Set(list)];

/** @type {<T>(list: (T | false | 0 | "" | null | undefined)[]) => T[]} */
export const present = (list) => list.flatMap((item) => (item ? [item] : []));

/** @type {<T>(list: T[], keyOf: (item: T) => unknown) => T[][]} */
export const grouped = (list, keyOf) => unique(list.map(keyOf)).map((key) => list.filter((it) => keyOf(it) === key));

/** @type {<T>(record: Record<string, T>, isKept: (key: string, value: T) => unknown) => Record<string, T>} */
export const filtered = (record, isKept) => Object.fromEntries(Object.entries(record).filter((it) => isKept(...it)));

/** @type {<T, U>(record: Record<string, T>, change: (value: T, key: string) => U) => Record<string, U>} */
export const mapped = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** @type {(one: unknown, other: unknown) => boolean} */
export const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);
