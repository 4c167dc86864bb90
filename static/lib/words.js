// Numbers and lists as players read them.

/** @param {string | number} text */
export const withMinus = (text) => `${text}`.replaceAll("-", "−");

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : withMinus(points));

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {(string | number)[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

/** @param {number[]} numbers */
export const inRounds = (numbers) => `${numbers.length > 1 ? "rounds" : "round"} ${listed(numbers)}`;
