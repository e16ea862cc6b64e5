export const looking = {};
