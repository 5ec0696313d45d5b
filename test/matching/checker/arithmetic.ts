export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const gap = (values) => (values.length > 0 ? Math.max(...values) - Math.min(...values) : 0);
export const listOf = (value) => (value === undefined ? [] : [value].flat().map(String));
export const inAll = ([first, ...rest]) =>
  [...new Set(first)].filter((item) => rest.every((list) => list.includes(item)));
